"""Finished games become results, and staked results become ledger entries."""

from collections.abc import Mapping
from datetime import date

from django.db import transaction

from accounts import ledger
from accounts.models import Club, Entry
from accounts.money import Stake
from games.models import Result, ResultLine
from games.models.results import UNSETTLED


@transaction.atomic
def record(
    club: Club,
    key: str,
    source: Result.Source,
    game: str,
    day: date,
    points: Mapping[int, int],
    stake: Stake | None,
    hands: int | None = None,
) -> Result:
    """Store a game from its points by player id. A key that was stored before stores nothing."""
    if sum(points.values()):
        raise ValueError(f"Result {key} does not sum to zero.")
    details = {"source": source, "game": game, "date": day, "hands": hands}
    if stake:
        details |= {"unit": stake.unit, "per_point": stake.per_point}
    result, new = Result.objects.get_or_create(club=club, key=key, defaults=details)
    if new:
        ResultLine.objects.bulk_create(
            ResultLine(result=result, player_id=player, points=won, amount=won * stake.per_point if stake else None)
            for player, won in points.items()
        )
    return result


@transaction.atomic
def settle(result_id: int) -> None:
    """Post a result to the ledger, unless that is done or there is nothing to post."""
    for result in Result.objects.select_for_update().filter(UNSETTLED, pk=result_id):
        amounts = {line.player_id: line.amount or 0 for line in result.lines.all()}
        result.entry = ledger.post(
            result.club, f"result:{result.pk}", Entry.Kind.GAME, result.date, result.unit, amounts
        )
        result.save(update_fields=["entry"])


def unsettled() -> list[int]:
    return list(Result.objects.filter(UNSETTLED).values_list("pk", flat=True))
