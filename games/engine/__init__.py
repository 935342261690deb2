"""The rules of every game: no Django, clock or chance."""

from games.engine import chinese, pok
from games.engine.protocol import AnyGame
from games.engine.reading import one_of

_ALL: tuple[AnyGame, ...] = (*chinese.GAMES, *pok.GAMES)
GAMES = {game.name: game for game in _ALL}


def game_named(name: object) -> AnyGame:
    return GAMES[one_of(name, "game", GAMES)]
