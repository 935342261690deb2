"""The rules of every game: no Django, clock or chance."""

from games.engine import chinese
from games.engine.protocol import AnyGame
from games.engine.reading import one_of

GAMES: dict[str, AnyGame] = {game.name: game for game in chinese.GAMES}


def game_named(name: object) -> AnyGame:
    return GAMES[one_of(name, "game", GAMES)]
