from django.urls import include, path

from games.api import scoresheets as api
from games.services.scoresheets import ACTIONS
from games.views import scoresheets

club_pages = [
    path("new/", scoresheets.start, name="new_scoresheet"),
    path("<int:sheet_id>/", scoresheets.scoresheet, name="scoresheet"),
    path("<int:sheet_id>/hands/<int:number>/", scoresheets.hand, name="score_hand"),
    path("<int:sheet_id>/hands/<int:number>/correct/", scoresheets.hand, {"correcting": True}, name="correct_hand"),
    path("<int:sheet_id>/hands/<int:number>/remove/", scoresheets.remove_hand, name="remove_hand"),
    path("<int:sheet_id>/<slug:action>/", scoresheets.act, name="scoresheet_action"),
]
routes = [
    path("score/", api.Score.as_view()),
    path("clubs/<slug:slug>/scoresheets/", api.Scoresheets.as_view()),
    path("clubs/<slug:slug>/submissions/", api.Submissions.as_view()),
    path("scoresheets/<int:sheet_id>/", api.ScoresheetDetail.as_view()),
    path("scoresheets/<int:sheet_id>/hands/", api.SheetHands.as_view()),
    path("scoresheets/<int:sheet_id>/hands/<int:number>/", api.SheetHandDetail.as_view()),
    *(
        path(f"scoresheets/<int:sheet_id>/{name}/", api.ScoresheetAction.as_view(), {"action": name})
        for name in ACTIONS
    ),
]
urlpatterns = [
    path("calculator/", scoresheets.calculator, name="calculator"),
    path("clubs/<slug:slug>/scoresheets/", include(club_pages)),
    path("api/v1/", include(routes)),
]
