"""Asking a bot for a move, so that a slow or broken one can't hold up a table."""

import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from games import bots
from games.engine.protocol import AnyGame, Move
from games.services.faults import report

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 4

_minds = ThreadPoolExecutor(max_workers=32, thread_name_prefix="bot")


@cache
def warming() -> threading.Thread:
    thread = threading.Thread(target=_warm_up, name="warm-up", daemon=True)
    thread.start()
    return thread


def ready(level: str) -> bool:
    """`easy` needs no compiled code. The others' tables wait for it, rather than get a timeout's move."""
    return level == "easy" or not warming().is_alive()


def think(game: AnyGame, level: str, view: Any) -> Move | None:
    """None if the bot fails or overruns."""
    try:
        return _minds.submit(lambda: bots.bots_for(game).bot_named(level)(view, Random())).result(PATIENCE_SECONDS)
    except Exception as error:
        report(logger, f"The {level} bot for {game.name} gave no move", error)
        return None


def _warm_up() -> None:
    # Compiling holds the interpreter for many seconds, so another process does it and leaves it in numba's cache.
    root = Path(bots.__file__).parents[2]
    subprocess.run([sys.executable, "-c", "import games.bots; games.bots.warm_up()"], cwd=root, check=False)
    bots.warm_up()
