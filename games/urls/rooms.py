from django.urls import path

from games.views import lobby, rules

urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("clubs/<slug:slug>/", lobby.club_lobby, name="club"),
]
