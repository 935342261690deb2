from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.access import Member, club_page
from leagues import standings
from leagues.models import Season


@club_page()
def leagues(request: HttpRequest, me: Member) -> HttpResponse:
    season = Season.objects.filter(league__club=me.club, starts__lte=me.club.today()).order_by("-ends").first()
    context = {"season": season, "rows": standings.of(season) if season else []}
    return TemplateResponse(request, "leagues/season.html", context)
