"""The ledger's only writer. It is handed keys and amounts, and knows nothing of games."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import Sum

from accounts.models import Club, Entry, Player, Transfer


class Balance(NamedTuple):
    player: Player
    unit: str
    amount: int  # positive: is owed


@transaction.atomic
def post(
    club: Club,
    key: str,
    kind: Entry.Kind,
    day: date,
    unit: str,
    amounts: Mapping[int, int],
    *,
    memo: str = "",
    by: Player | None = None,
) -> Entry:
    """Add `amounts`, by player id, to the balances. A key that was posted before posts nothing."""
    if sum(amounts.values()):
        raise ValueError(f"Entry {key} does not sum to zero.")
    details = {"kind": kind, "date": day, "memo": memo, "posted_by": by}
    entry, new = Entry.objects.get_or_create(club=club, key=key, defaults=details)
    if new:
        Transfer.objects.bulk_create(_through_clearing(entry, unit, amounts))
    return entry


@transaction.atomic
def reverse(entry: Entry, *, by: Player | None, why: str) -> Entry:
    """Undo an entry, once, by posting its opposite."""
    details = {"kind": Entry.Kind.REVERSAL, "date": entry.club.today(), "memo": why, "posted_by": by, "reverses": entry}
    reversal, new = Entry.objects.get_or_create(club=entry.club, key=f"reversal:{entry.pk}", defaults=details)
    if new:
        Transfer.objects.bulk_create(
            Transfer(entry=reversal, payer_id=paid.payee_id, payee_id=paid.payer_id, unit=paid.unit, amount=paid.amount)
            for paid in entry.transfers.all()
        )
    return reversal


def balances(club: Club) -> list[Balance]:
    """Unit by unit, from the most owed to the most owing."""
    players = club.players.in_bulk()
    totals: Counter[tuple[int, str]] = Counter()
    for side, sign in (("payee", 1), ("payer", -1)):
        sums = Transfer.objects.filter(**{f"{side}__in": club.players.all()}).values_list(side, "unit")
        for player, unit, amount in sums.annotate(Sum("amount")):
            totals[player, unit] += sign * amount
    rows = (Balance(players[player], unit, amount) for (player, unit), amount in totals.items())
    return sorted(rows, key=lambda row: (row.unit, -row.amount, row.player.name_key))


def _through_clearing(entry: Entry, unit: str, amounts: Mapping[int, int]) -> Iterator[Transfer]:
    for player, amount in amounts.items():
        if amount:
            side = "payee_id" if amount > 0 else "payer_id"
            yield Transfer(entry=entry, unit=unit, amount=abs(amount), **{side: player})
