from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import money, statements
from accounts.access import Member, member
from accounts.api.fields import Amount, GivenAmount, checked_body
from accounts.api.ledger import BalanceSerializer
from accounts.api.listing import ClubList
from accounts.models import Entry
from games.models.limits import LossLimit
from games.presenters import entries
from games.services import limits


class EntrySerializer(serializers.ModelSerializer[Entry]):
    kind = serializers.CharField(help_text=", ".join(Entry.Kind.values))
    posted_by = serializers.CharField(allow_null=True)
    result = serializers.SerializerMethodField(help_text="The game that it posts or reverses.")

    class Meta:
        model = Entry
        fields = ("id", "kind", "date", "memo", "result", "reverses", "posted_by", "posted_at")

    def get_result(self, entry: Entry) -> int | None:
        return result.pk if (result := entries.result_of(entry)) else None


class StepSerializer(serializers.Serializer[Any]):
    unit = serializers.CharField()
    amount = Amount()
    balance = Amount(help_text="After this entry.")
    entry = EntrySerializer()


class WholeEntrySerializer(serializers.Serializer[Any]):
    entry = EntrySerializer()
    amounts = BalanceSerializer(many=True)


class NewLimitSerializer(serializers.Serializer[Any]):
    amount = GivenAmount()
    days = serializers.ChoiceField(LossLimit.Period.values, default=LossLimit.Period.MONTH.value)


class LimitSerializer(serializers.Serializer[Any]):
    unit = serializers.CharField()
    amount = Amount()
    days = serializers.IntegerField()
    lost = serializers.SerializerMethodField(help_text="Net, in the games of those days.")

    def get_lost(self, limit: LossLimit) -> str:
        return money.as_text(limits.lost(self.context["me"].club, limit), limit.unit)


class Statement(ClubList):
    """One player's entries with a running balance: unit by unit, oldest first."""

    serializer_class = StepSerializer

    def rows(self, me: Member) -> list[statements.Step]:
        by_unit = statements.statements(me.club, statements.subject(me, self.kwargs["player_id"]))
        return [step for steps in by_unit.values() for step in steps]

    def paginate_queryset(self, queryset: Any) -> Any:
        assert self.me, "the rows were read for a member"
        return entries.told(self.me.club, super().paginate_queryset(queryset) or [])


class EntryDetail(APIView):
    @extend_schema(responses=WholeEntrySerializer)
    def get(self, request: Request, entry_id: int) -> Response:
        """A ledger entry, with what it did to each player."""
        entry = get_object_or_404(Entry, pk=entry_id)
        sides = statements.sides(member(request.user, entry.club_id), entry)
        return Response(WholeEntrySerializer({"entry": entry, "amounts": sides}).data)


class LossLimits(ClubList):
    """The caller's own."""

    serializer_class = LimitSerializer

    def rows(self, me: Member) -> QuerySet[LossLimit]:
        return me.player.loss_limits.order_by("unit")


class LossLimitDetail(APIView):
    @extend_schema(request=NewLimitSerializer, responses=LimitSerializer)
    def put(self, request: Request, slug: str, unit: str) -> Response:
        """Having lost this much in so many days, the caller can't join a table that is staked in this unit."""
        me, body = member(request.user, slug), checked_body(NewLimitSerializer, request.data)
        unit = money.checked_unit(unit)
        limit = limits.set_limit(me, unit, money.to_minor(body["amount"], unit), body["days"])
        return Response(LimitSerializer(limit, context={"me": me}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, unit: str) -> Response:
        limits.remove_limit(member(request.user, slug), money.checked_unit(unit))
        return Response(status=204)
