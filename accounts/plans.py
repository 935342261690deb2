"""Who pays whom in a club. Paying one debt leaves the others as they were, so nobody's instructions change."""

from collections import defaultdict
from typing import NamedTuple

from accounts import debts, ledger
from accounts.access import Member, sees_book
from accounts.debts import Debt
from accounts.models import Club, Player


class Due(NamedTuple):
    payer: Player
    payee: Player
    unit: str
    amount: int


def dues(club: Club, only_unit: str = "") -> list[Due]:
    balances: defaultdict[str, dict[int, int]] = defaultdict(dict)
    players = {}
    for player, unit, amount in ledger.balances(club):
        if amount and only_unit in ("", unit):
            balances[unit][player.pk], players[player.pk] = amount, player
    kept = {plan.unit: [Debt(*debt) for debt in plan.debts] for plan in club.plans.all()}
    found = (
        Due(players[payer], players[payee], unit, amount)
        for unit, owed in balances.items()
        for payer, payee, amount in (
            kept[unit] if debts.net(kept.get(unit, [])) == owed else debts.fewest_payments(owed)
        )
    )
    return sorted(found, key=lambda due: (due.unit, due.payer.name_key, due.payee.name_key))


def shown_to(me: Member) -> list[Due]:
    return [due for due in dues(me.club) if sees_book(me, due.payer) or sees_book(me, due.payee)]


def keep_the_rest(club: Club, unit: str, paid: Debt) -> None:
    """Call just before a payment is posted."""
    rest = debts.after([Debt(due.payer.pk, due.payee.pk, due.amount) for due in dues(club, unit)], paid)
    if rest is not None:
        club.plans.update_or_create(unit=unit, defaults={"debts": rest})
