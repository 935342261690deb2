"""An outside program as a bot. It is sent a position a line, and answers as `cardclub advise --json` does."""

import json
import shlex
from contextlib import suppress
from random import Random
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Timer

from games.bots.chinese.position import position_of
from games.engine.chinese.board import Placement
from games.engine.chinese.view import TableView
from games.engine.errors import RuleError
from games.engine.reading import mapping, quote, sequence

PATIENCE_SECONDS = 300  # for one move; the first may include a compiler's run
GRACE_SECONDS = 2
MAX_ANSWER_BYTES = 4 * 1024 * 1024


class Program:
    def __init__(self, command: str) -> None:
        try:
            program, *arguments = shlex.split(command)
            self.process = Popen([program, *arguments], stdin=PIPE, stdout=PIPE)
        except (OSError, ValueError) as error:
            cause = error if command.strip() else "write the command after exec:"
            message = "Can't start %(command)s: %(cause)s."
            raise RuleError("bad_program", message, command=quote(command), cause=cause) from error

    def __call__(self, view: TableView, rng: Random) -> Placement:
        line = self._ask(json.dumps(position_of(view)).encode())
        if not line:
            message = "The program ended, or took over %(seconds)s seconds, without an answer."
            raise RuleError("bad_program", message, seconds=PATIENCE_SECONDS)
        try:
            answer = mapping(json.loads(line), "answer")
        except (ValueError, RecursionError) as error:
            text = quote(line.decode(errors="replace").strip())
            raise RuleError("bad_program", "The answer is not a JSON object: %(text)s.", text=text) from error
        if "error" in answer or not answer.get("moves"):
            raise RuleError("bad_program", "The program gave no move: %(text)s", text=json.dumps(answer)[:200])
        return Placement.read(mapping(sequence(answer["moves"], "moves")[0], "move"))

    def _ask(self, question: bytes) -> bytes:
        assert self.process.stdin and self.process.stdout  # noqa: PT018
        watchdog = Timer(PATIENCE_SECONDS, self.process.kill)
        watchdog.start()
        try:
            self.process.stdin.write(question + b"\n")
            self.process.stdin.flush()
            return self.process.stdout.readline(MAX_ANSWER_BYTES)
        except OSError:
            return b""
        finally:
            watchdog.cancel()

    def close(self) -> None:
        with suppress(TimeoutExpired):
            self.process.communicate(timeout=GRACE_SECONDS)
        self.process.kill()
        self.process.wait()
