"""Compiled bots run in child processes of low priority, one for each worker thread that needs them.

A thread would share the interpreter with the tables, and could not be stopped when it overruns.
"""

import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from celery.exceptions import Ignore

from games import bots

ROOT = Path(bots.__file__).parents[2]

_minds: dict[int, "Mind"] = {}  # by thread
_dismissed = threading.Event()


class NoAnswer(Exception):
    """Says what went wrong, and names no card."""


class Gone(NoAnswer):
    pass


class Mind:
    def __init__(self) -> None:
        command = [sys.executable, "-m", "games.bots.mind"]
        try:
            self.process: Any = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:  # the machine is short of memory or files, which is no fault of the room
            raise NoAnswer(f"Its process can't start: {error.strerror}.") from error
        self.ready = self.overran = False

    def call(self, function: str, arguments: tuple[Any, ...], patience: float) -> Any:
        alarm = threading.Timer(patience, self._overrun)
        try:
            if not self.ready:  # seconds, or a minute on a new installation; no turn is charged for it
                self.ready = bool(pickle.load(self.process.stdout))
            alarm.start()
            self.process.stdin.write(pickle.dumps((function, arguments)))
            self.process.stdin.flush()
            value, failure = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.end()
            if _dismissed.is_set():
                raise Ignore from error  # ends the task quietly; the sweep finds its work after the restart
            raise NoAnswer(f"It took over {patience} s.") if self.overran else Gone("Its process ended.") from error
        finally:
            alarm.cancel()
        if failure:
            raise NoAnswer(failure)
        return value

    def end(self) -> None:
        self.process.kill()
        self.process.wait()

    def _overrun(self) -> None:
        self.overran = True
        self.process.kill()


def ask(function: str, *arguments: Any, patience: float = 60) -> Any:
    """What `function`, a dotted name under `games.bots`, returns. Raises `NoAnswer` if it fails or overruns."""
    with suppress(Gone):  # killed from outside, which is no fault of this call
        return own().call(function, arguments, patience)
    return own().call(function, arguments, patience)


def own() -> Mind:
    """This thread's. A new one starts warming up at once."""
    mind = _minds.get(thread := threading.get_ident())
    if mind is None or mind.process.poll() is not None:
        mind = _minds[thread] = Mind()
    return mind


def dismiss() -> None:
    _dismissed.set()
    for mind in list(_minds.values()):
        mind.end()
