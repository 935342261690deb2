from datetime import date
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import Member, member, signed_in
from accounts.api.fields import checked_body
from accounts.api.listing import ClubList
from accounts.links import shareable
from leagues.api.fixtures import FixtureSerializer
from leagues.presenters.profiles import Profile
from leagues.queries import fixtures, ratings
from leagues.services import reminders


class RatingSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    player_id = serializers.IntegerField(source="player.pk")
    game = serializers.CharField(help_text="Empty for imported results that name no game.")
    rating = serializers.FloatField(source="mu")
    deviation = serializers.FloatField(source="sigma")
    games = serializers.IntegerField()
    provisional = serializers.BooleanField()


class RivalSerializer(serializers.Serializer[Any]):
    player_id = serializers.IntegerField(source="opponent")
    games = serializers.IntegerField()
    won = serializers.IntegerField()
    tied = serializers.IntegerField()
    lost = serializers.IntegerField()


class RatingStepSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    date = serializers.DateField()
    rating = serializers.FloatField()


class RunningScoreSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    net_points = serializers.IntegerField()


class ProfileSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    games = serializers.IntegerField(source="career.games")
    wins = serializers.IntegerField(source="career.wins")
    net_points = serializers.IntegerField(source="career.net")
    ratings = RatingSerializer(many=True)
    head_to_head = RivalSerializer(source="career.rivalries", many=True)
    counts = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()), help_text="By game, over online hands."
    )
    rating_history = serializers.SerializerMethodField(help_text="At the end of each day of play.")
    running_score = serializers.SerializerMethodField(help_text="At the end of each day of play.")

    @extend_schema_field(RatingStepSerializer(many=True))
    def get_rating_history(self, profile: Profile) -> list[dict[str, Any]]:
        days = {(game, day): mu for game, steps in ratings.courses(profile.player).items() for day, mu, _sigma in steps}
        return [{"game": game, "date": day, "rating": mu} for (game, day), mu in days.items()]

    @extend_schema_field(RunningScoreSerializer(many=True))
    def get_running_score(self, profile: Profile) -> list[dict[str, Any]]:
        return [{"date": date.fromordinal(day), "net_points": net} for day, net in dict(profile.career.running).items()]


class RemindersSerializer(serializers.Serializer[Any]):
    turn_mail = serializers.BooleanField(required=False)
    calendar = serializers.URLField(read_only=True)
    renew_calendar = serializers.BooleanField(write_only=True, default=False, help_text="The old link stops working.")


class Ratings(ClubList):
    """Game by game, best first. Ratings follow a result within seconds."""

    serializer_class = RatingSerializer

    def rows(self, me: Member) -> list[ratings.Rated]:
        return [each for game in ratings.games_played(me.club) for each in ratings.ladder(me.club, game)]


class PlayerProfile(APIView):
    serializer_class = ProfileSerializer

    def get(self, request: Request, slug: str, player_id: int) -> Response:
        club = member(request.user, slug).club
        return Response(ProfileSerializer(Profile(club, get_object_or_404(club.players, pk=player_id).survivor)).data)


class NextGames(ListAPIView[Any]):
    """The caller's next fixtures, in all of their clubs."""

    serializer_class = FixtureSerializer

    def get_queryset(self) -> Any:
        return fixtures.next_games(self.request.user)


@extend_schema(request=RemindersSerializer, responses=RemindersSerializer)
class Reminders(APIView):
    def get(self, request: Request) -> Response:
        chosen = reminders.preferences_of(signed_in(request))
        link = shareable(request._request, reverse("calendar", args=[chosen.calendar_code]))
        return Response({"turn_mail": chosen.turn_mail, "calendar": link})

    def patch(self, request: Request) -> Response:
        user, given = signed_in(request), checked_body(RemindersSerializer, request.data)
        if "turn_mail" in given:
            reminders.set_turn_mail(user, given["turn_mail"])
        if given["renew_calendar"]:
            reminders.renew_calendar(user)
        return self.get(request)
