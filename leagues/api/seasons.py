from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member
from accounts.models import Role
from leagues import standings
from leagues.models import League, Season
from leagues.services import seasons


class LeagueSerializer(serializers.ModelSerializer[League]):
    class Meta:
        model = League
        fields = ("id", "name")


class SeasonSerializer(serializers.ModelSerializer[Season]):
    best = serializers.IntegerField(min_value=1, max_value=100_000, allow_null=True, required=False)

    class Meta:
        model = Season
        fields = ("id", "name", "starts", "ends", "formula", "best")


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    player = serializers.CharField()
    score = serializers.FloatField()


class Leagues(APIView):
    @extend_schema(request=LeagueSerializer, responses={201: LeagueSerializer})
    def post(self, request: Request, slug: str) -> Response:
        me, body = member(request.user, slug, Role.ORGANISER), LeagueSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        return Response(LeagueSerializer(seasons.create_league(me, body.validated_data["name"])).data, 201)


class Seasons(APIView):
    @extend_schema(request=SeasonSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request, league_id: int) -> Response:
        league = get_object_or_404(League, pk=league_id)
        me, body = member(request.user, league.club_id, Role.ORGANISER), SeasonSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        season = seasons.save_season(me, Season(league=league, **body.validated_data))
        return Response(SeasonSerializer(season).data, 201)


class Standings(APIView):
    @extend_schema(responses=StandingSerializer(many=True))
    def get(self, request: Request, season_id: int) -> Response:
        season = get_object_or_404(Season, pk=season_id)
        member(request.user, season.league.club_id)
        rows = [{"rank": row.rank, "player": player.name, "score": row.score} for row, player in standings.of(season)]
        return Response({"results": rows, "next": None})
