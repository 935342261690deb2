"""Skill ratings by OpenSkill's Plackett-Luce model, which takes a whole table's order at once."""

from collections.abc import Iterable, Iterator, MutableMapping
from itertools import groupby
from typing import NamedTuple

from openskill.models import PlackettLuce

from leagues.scoring.sheets import Line

SETTLED_AFTER = 10  # games; until then a rating is shown as provisional


class Rating(NamedTuple):
    mu: float = 1500
    sigma: float = 150


# One game of cards says little, so its noise (beta) is wider than the doubt about a newcomer. The library's default
# gamma lets that doubt shrink so slowly that a rating would still leap about after a hundred games.
MODEL = PlackettLuce(*Rating(), beta=250, tau=3, gamma=lambda *_: 1.0)


def rate(lines: Iterable[Line], ratings: MutableMapping[tuple[int, int], Rating]) -> Iterator[tuple[Line, Rating]]:
    """Each line with its player's rating after it. `ratings`, by kind of game and player, is kept up to date."""
    for _, game in groupby(lines, key=lambda line: line.game):
        table = list(game)
        teams = [[MODEL.rating(*ratings.get((line.kind, line.player), Rating()))] for line in table]
        after = MODEL.rate(teams, ranks=[line.above + 1 for line in table]) if len(table) > 1 else teams
        for line, [rating] in zip(table, after, strict=True):
            ratings[line.kind, line.player] = Rating(rating.mu, rating.sigma)
            yield line, ratings[line.kind, line.player]
