from django.urls import path

from games.api.exports import Export
from games.views import exports

urlpatterns = [
    path("clubs/<slug:slug>/exports/", exports.choose, name="exports"),
    path("clubs/<slug:slug>/exports/<slug:what>.<slug:extension>", exports.file, name="export"),
    path("api/v1/clubs/<slug:slug>/exports/<slug:what>.<slug:extension>", Export.as_view()),
]
