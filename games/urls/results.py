from django.urls import include, path

from games.api import results as api
from games.views import results

club_pages = [
    path("results/", results.results, name="results"),
    path("results/<int:result_id>/", results.result, name="result"),
]
routes = [
    path("clubs/<slug:slug>/results/", api.Results.as_view()),
    path("results/<int:result_id>/", api.ResultDetail.as_view()),
    path("results/<int:result_id>/void/", api.VoidResult.as_view()),
]
urlpatterns = [path("clubs/<slug:slug>/", include(club_pages)), path("api/v1/", include(routes))]
