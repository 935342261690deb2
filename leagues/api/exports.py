from django.http import HttpResponse
from rest_framework.request import Request

from accounts import throttle
from games.api.exports import Download
from leagues import exports
from leagues.api.finding import season_of


class TableFile(Download):
    def get(self, request: Request, season_id: int, extension: str) -> HttpResponse:
        """The season's table as `csv` or `xlsx`."""
        _me, season = season_of(request, season_id)
        throttle.EXPORTS.spend(request.user.pk)
        return exports.standings(season, extension, request.query_params.get("language", ""))
