"""A season's table."""

from accounts.models import Player
from leagues import history
from leagues.models import Season
from leagues.scoring.sheets import where
from leagues.scoring.tables import Row, table


def of(season: Season) -> list[tuple[Row, Player]]:
    sheet = history.of(season.club)
    sheet = where(sheet, (sheet["day"] >= season.starts.toordinal()) & (sheet["day"] <= season.ends.toordinal()))
    players = season.club.players.in_bulk()
    return [(row, players[row.player]) for row in table(sheet, season.scoring)]
