from django.urls import include, path

from games.api import duplicate as api
from games.views import duplicate

round_pages = [
    path("", duplicate.standings, name="duplicate_round"),
    path("enter/", duplicate.enter, name="enter_round"),
    path("close/", duplicate.close, name="close_round"),
    path("deals/<int:number>/", duplicate.deal, name="duplicate_deal"),
]
round_api = [
    path("", api.RoundDetail.as_view()),
    path("entries/", api.Entries.as_view()),
    path("close/", api.Close.as_view()),
    path("standings/", api.Standings.as_view()),
    path("deals/<int:number>/", api.Deal.as_view()),
]
urlpatterns = [
    path("clubs/<slug:slug>/duplicate/", duplicate.listing, name="duplicate_rounds"),
    path("clubs/<slug:slug>/duplicate/new/", duplicate.new_round, name="new_duplicate_round"),
    path("duplicate/<int:round_id>/", include(round_pages)),
    path("api/v1/clubs/<slug:slug>/duplicate-rounds/", api.Rounds.as_view()),
    path("api/v1/duplicate-rounds/<int:round_id>/", include(round_api)),
]
