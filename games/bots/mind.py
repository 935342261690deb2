"""A process that thinks for another: pickled calls on standard input, pickled answers on standard output."""

import os
import pickle
import signal
import sys
import threading
import traceback
from pkgutil import resolve_name
from queue import SimpleQueue
from random import Random
from typing import Any

from games import bots
from games.engine import GAMES
from games.engine.protocol import Move

NICENESS, AT_LEISURE = 5, 12
AGAIN = "--again"


def choose(game: str, level: str, view: Any) -> Move:
    return bots.bots_for(GAMES[game]).bot_named(level)(view, Random())


def at_leisure(function: str, *arguments: Any) -> Any:
    """From now on this process gives way to the ones that play at tables, too."""
    _give_way(AT_LEISURE)
    return resolve_name(function)(*arguments)


def _give_way(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(max(0, niceness - os.nice(0)))


def _warm_up() -> None:
    """Compiling leaves some 60 MB behind, so a process that had to compile starts again, and loads what it saved."""
    from numba.core.event import install_recorder

    with install_recorder("numba:compile") as compiled:
        bots.warm_up()
    if compiled.buffer and AGAIN not in sys.argv and sys.platform != "win32":  # where the process would be another
        os.execv(sys.executable, [*sys.orig_argv, AGAIN])


def _listen(calls: SimpleQueue[Any]) -> None:
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the parent has gone, even if by kill -9, and even while this one compiles


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    _give_way(NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    _warm_up()
    answer: tuple[Any, str] = (None, "")  # the first says that it is ready
    while True:
        answers.write(pickle.dumps(answer))
        answers.flush()
        function, arguments = calls.get()
        try:
            answer = resolve_name(function)(*arguments), ""
        except Exception as error:  # without its words, which can name a hidden card
            answer = None, "".join([type(error).__name__, "\n", *traceback.format_tb(error.__traceback__)])


if __name__ == "__main__":
    main()
