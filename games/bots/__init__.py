"""A view in, a move out. Each family of games has a package of bots, named after it."""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from games.engine import GAMES
from games.engine.protocol import AnyGame, Move, Outcome

LEVELS = ("easy", "club", "strong")

Bot = Callable[[Any, Random], Move]
"""Takes its seat's view and a source of chance."""


class Family(Protocol):
    """What a package of bots offers."""

    def bot_named(self, name: str) -> Bot:
        """A level, or a baseline for the arena. Raises `RuleError` for any other name."""

    def worth(self, outcome: Outcome) -> tuple[float, ...]:
        """What a hand was worth to each seat, counting what it carries into the next."""

    def warm_up(self) -> None:
        """Load and compile now, so that no table waits for it."""


def bots_for(game: AnyGame) -> Family:
    # Imported on first use: compiled bots cost seconds and 100 MB that a web process has no use for.
    return cast(Family, import_module(f"games.bots.{game.family}"))


def warm_up() -> None:
    for game in {game.family: game for game in GAMES.values()}.values():
        bots_for(game).warm_up()
