from typing import Any

from django.core.management.base import CommandParser

from games.engine.cards import pretty
from games.engine.chinese.board import ROWS, Board
from games.engine.chinese.fantasyland import CHOICES, HouseRules
from games.engine.chinese.showdown import score_boards
from games.engine.chinese.variants import VARIANTS
from games.engine.reading import Json, sequence
from games.management.offline import CardsCommand

NOTES = {"fouled": "foul", "fantasyland": "earns Fantasyland", "stays": "would stay"}


class Command(CardsCommand):
    help = "Score one to four finished Chinese-poker boards."
    metavar = "BOARD"
    wanted = 'each board as top / middle / bottom, such as "Qs Qd 2c / Kh Kd 5s 4s 3c / 9h 8h 6h 3h 2h"'

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--stay", choices=CHOICES["stay"], default="standard", help="what keeps Fantasyland")

    def answer(self, question: Json, **options: Any) -> Json:
        rules = HouseRules.read(question.get("options", {"stay": options["stay"]}), VARIANTS["pineapple"])
        return score_boards([Board.read(board) for board in sequence(question.get("boards"), "boards")], rules)

    def question(self, **options: Any) -> Json:
        return {"boards": [Board.typed(text).as_json() for text in options["cards"]]}

    def tell(self, question: Json, answer: Json, **options: Any) -> None:
        self.show(
            ("Top", "Middle", "Bottom", "Royalties", "Points", ""),
            (
                (
                    *(" ".join(map(pretty, board[row])) for row in ROWS),
                    answer["royalties"][seat],
                    f"{answer['points'][seat]:+}",
                    ", ".join(note for key, note in NOTES.items() if answer[key][seat]),
                )
                for seat, board in enumerate(question["boards"])
            ),
        )
