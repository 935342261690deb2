from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.engine.cards import pretty
from games.engine.chinese.board import Board
from games.engine.chinese.fantasyland import CHOICES, HouseRules
from games.engine.chinese.showdown import score_boards
from games.engine.chinese.variants import VARIANTS
from games.engine.reading import Json, sequence
from games.management.offline import JsonLinesCommand

EXAMPLE = '"Qs Qd 2c / Kh Kd 5s 4s 3c / 9h 8h 6h 3h 2h"'


class Command(JsonLinesCommand):
    help = "Score one to four finished Chinese-poker boards."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("boards", nargs="*", metavar="BOARD", help=f"top / middle / bottom, such as {EXAMPLE}")
        parser.add_argument("--stay", choices=CHOICES["stay"], default="standard", help="what keeps Fantasyland")

    def answer(self, question: Json, **options: Any) -> Json:
        rules = HouseRules.read(question.get("options", {"stay": options["stay"]}), VARIANTS["pineapple"])
        return score_boards([Board.read(board) for board in sequence(question.get("boards"), "boards")], rules)

    def for_people(self, **options: Any) -> None:
        if not options["boards"]:
            raise CommandError(f"Give a board, such as {EXAMPLE}, or use --json.")
        boards = [Board.typed(text) for text in options["boards"]]
        scored = score_boards(boards, HouseRules(stay=options["stay"]))
        notes = {"fouled": "foul", "fantasyland": "earns Fantasyland", "stays": "would stay"}
        self.show(
            ("Top", "Middle", "Bottom", "Royalties", "Points", ""),
            (
                (
                    *(" ".join(map(pretty, row)) for row in board),
                    scored["royalties"][seat],
                    f"{scored['points'][seat]:+}",
                    ", ".join(note for key, note in notes.items() if scored[key][seat]),
                )
                for seat, board in enumerate(boards)
            ),
        )
