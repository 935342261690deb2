from django.urls import include, path

from games.api import statements as api
from games.views import statements

club_pages = [
    path("statements/<int:player_id>/", statements.statement, name="statement"),
    path("entries/<int:entry_id>/", statements.entry, name="entry"),
    path("loss-limits/", statements.loss_limits, name="loss_limits"),
    path("loss-limits/<slug:unit>/remove/", statements.remove_limit, name="remove_limit"),
]
routes = [
    path("clubs/<slug:slug>/players/<int:player_id>/statement/", api.Statement.as_view()),
    path("entries/<int:entry_id>/", api.EntryDetail.as_view()),
    path("clubs/<slug:slug>/loss-limits/", api.LossLimits.as_view()),
    path("clubs/<slug:slug>/loss-limits/<slug:unit>/", api.LossLimitDetail.as_view()),
]
urlpatterns = [path("clubs/<slug:slug>/", include(club_pages)), path("api/v1/", include(routes))]
