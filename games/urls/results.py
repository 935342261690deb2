from django.urls import include, path

from games.api import results as api
from games.views import people, results, scoresheets, statements

sheet_pages = [
    path("", scoresheets.scoresheet, name="scoresheet"),
    path("hands/<int:number>/", scoresheets.hand, name="score_hand"),
    path("hands/<int:number>/correct/", scoresheets.hand, {"correcting": True}, name="correct_hand"),
    path("hands/<int:number>/remove/", scoresheets.remove_hand, name="remove_hand"),
    path("<slug:action>/", scoresheets.act, name="scoresheet_action"),
]
club_pages = [
    path("results/", results.results, name="results"),
    path("results/new/", results.new_result, name="new_result"),
    path("results/<int:result_id>/", results.result, name="result"),
    path("results/<int:result_id>/void/", results.void, name="void_result"),
    path("results/<int:result_id>/again/", results.enter_again, name="enter_again"),
    path("scoresheets/new/", scoresheets.start, name="new_scoresheet"),
    path("scoresheets/<int:sheet_id>/", include(sheet_pages)),
    path("statements/<int:player_id>/", statements.statement, name="statement"),
    path("entries/<int:entry_id>/", statements.entry, name="entry"),
    path("loss-limits/", statements.loss_limits, name="loss_limits"),
    path("loss-limits/<slug:unit>/remove/", statements.remove_limit, name="remove_limit"),
    path("members/<int:player_id>/", people.edit_player, name="edit_player"),
    path("members/<int:player_id>/unmerge/", people.unmerge, name="unmerge"),
]
routes = [
    path("clubs/<slug:slug>/results/", api.Results.as_view()),
    path("results/<int:result_id>/", api.ResultDetail.as_view()),
    path("results/<int:result_id>/void/", api.VoidResult.as_view()),
]
urlpatterns = [
    path("calculator/", scoresheets.calculator, name="calculator"),
    path("claim/<slug:code>/", people.come_back, name="come_back"),
    path("clubs/<slug:slug>/", include(club_pages)),
    path("api/v1/", include(routes)),
]
