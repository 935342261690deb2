from django.urls import include, path

from games.api import results as api
from games.views import results

club_pages = [
    path("", results.results, name="results"),
    path("new/", results.new_result, name="new_result"),
    path("<int:result_id>/", results.result, name="result"),
    path("<int:result_id>/void/", results.void, name="void_result"),
    path("<int:result_id>/again/", results.enter_again, name="enter_again"),
]
routes = [
    path("clubs/<slug:slug>/results/", api.Results.as_view()),
    path("results/<int:result_id>/", api.ResultDetail.as_view()),
    path("results/<int:result_id>/void/", api.VoidResult.as_view()),
]
urlpatterns = [path("clubs/<slug:slug>/results/", include(club_pages)), path("api/v1/", include(routes))]
