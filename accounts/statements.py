"""One player's side of the ledger."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Club, Player, Transfer
from accounts.roster import accounts_of


class Step(NamedTuple):
    entry_id: int
    date: date
    unit: str
    amount: int
    balance: int


def statements(club: Club, player: Player) -> dict[str, list[Step]]:
    """For each unit, oldest first. They take in everyone who was merged into the player."""
    accounts = set(accounts_of(club, player))
    transfers = Transfer.objects.filter(Q(payer__in=accounts) | Q(payee__in=accounts))
    changes: Counter[tuple[str, date, int]] = Counter()
    for unit, day, entry, payee, amount in transfers.values_list("unit", "entry__date", "entry", "payee", "amount"):
        changes[unit, day, entry] += amount if payee in accounts else -amount
    steps: defaultdict[str, list[Step]] = defaultdict(list)
    for (unit, day, entry), amount in sorted(changes.items()):
        before = steps[unit][-1].balance if steps[unit] else 0
        steps[unit].append(Step(entry, day, unit, amount, before + amount))
    return dict(steps)
