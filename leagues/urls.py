from django.urls import path

from leagues.api import seasons as seasons_api
from leagues.views import seasons

urlpatterns = [
    path("clubs/<slug:slug>/leagues/", seasons.leagues, name="leagues"),
    path("api/v1/clubs/<slug:slug>/leagues/", seasons_api.Leagues.as_view()),
    path("api/v1/leagues/<int:league_id>/seasons/", seasons_api.Seasons.as_view()),
    path("api/v1/seasons/<int:season_id>/standings/", seasons_api.Standings.as_view()),
]
