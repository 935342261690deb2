import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.engine.errors import RuleError
from games.engine.reading import Json
from games.engine.records import replay
from games.management.offline import JsonLinesCommand
from games.management.records import records_in


class Command(JsonLinesCommand):
    help = "Check hand records move by move, and print their results."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", nargs="?", default="-", help="one record, or one a line (default: the input)")

    def answer(self, question: Json, **options: Any) -> Json:
        return replay(question).as_json()

    def for_people(self, **options: Any) -> None:
        rows = []
        for number, record in enumerate(records_in(options["file"]), 1):
            try:
                outcome = replay(record)
            except RuleError as error:
                raise CommandError(f"Hand {number}: {error}") from error
            points = " ".join(f"{score:+}" for score in outcome.points)
            carry = ", ".join(f"{name} {json.dumps(value)}" for name, value in outcome.carry.items())
            rows.append((number, record["game"], points, carry))
        self.show(("Hand", "Game", "Points by seat", "Next hand"), rows)
