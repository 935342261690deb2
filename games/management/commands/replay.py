import json
from typing import Any

from games.engine.reading import Json
from games.engine.records import replay
from games.management.records import RecordsCommand


class Command(RecordsCommand):
    help = "Check hand records move by move, and print their results."

    def answer(self, question: Json, **options: Any) -> Json:
        return replay(question).as_json()

    def for_people(self, **options: Any) -> None:
        rows = []
        for number, record, outcome in self.hands(replay, **options):
            points = " ".join(f"{score:+}" for score in outcome.points)
            carry = ", ".join(f"{name} {json.dumps(value)}" for name, value in outcome.carry.items())
            rows.append((number, record["game"], points, carry))
        self.show(("Hand", "Game", "Points by seat", "Next hand"), rows)
