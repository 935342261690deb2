"""A club's results as a sheet."""

from math import nan

from accounts.models import Club
from games.models import ResultLine
from leagues.scoring.sheets import Line, Sheet, sheet_of


def of(club: Club) -> Sheet:
    lines = ResultLine.objects.filter(result__club=club, result__voided_at=None).values_list(
        "result", "result__date", "player", "points", "amount", "result__hands"
    )
    return sheet_of(
        Line(
            game, day.toordinal(), player, nan if won is None else won, (paid if won is None else won) or 0, hands or 0
        )
        for game, day, player, won, paid, hands in lines
    )
