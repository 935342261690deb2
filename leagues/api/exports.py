from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from accounts import throttle
from accounts.api.fields import checked_body
from leagues import exports
from leagues.api.finding import season_of
from leagues.api.standings import PreviewSerializer, Table


class DownloadSerializer(serializers.Serializer[Any]):
    download = serializers.ChoiceField(["csv", "xlsx"], required=False, help_text="The season's own table as a file.")


class DownloadableTable(Table):
    """Division by division, best first."""

    @extend_schema(parameters=[PreviewSerializer, DownloadSerializer])
    def get(self, request: Request, season_id: int) -> HttpResponse:  # type: ignore[override]
        if not (extension := checked_body(DownloadSerializer, request.query_params).get("download")):
            return super().get(request)
        _me, season = season_of(request, season_id)
        throttle.EXPORTS.spend(request.user.pk)
        return exports.standings(season, extension)
