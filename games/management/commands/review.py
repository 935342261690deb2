from typing import Any

from django.core.management.base import CommandError

from games.engine.reading import Json
from games.management.placements import spelled
from games.management.records import RecordsCommand


class Command(RecordsCommand):
    help = "Say what each move of a Chinese-poker hand gave away, judged on what its player could see."

    def answer(self, question: Json, **options: Any) -> Json:
        from games.bots.chinese.review import review  # numba takes a second to load, which --help shouldn't wait for

        judgements = review(question)
        return {
            "moves": [
                judgement.as_json() if judgement else {"seat": move["seat"], "loss": None, "best": None}
                for judgement, move in zip(judgements, question["moves"], strict=True)
            ]
        }

    def for_people(self, **options: Any) -> None:
        from games.bots.chinese.review import review

        rows = []
        for number, _record, judgements in self.hands(review, **options):
            for turn, judged in enumerate(judgements, 1):
                if judged:
                    played, best = (" / ".join(spelled(move.as_json())) for move in (judged.played, judged.best))
                    better = best if judged.mistake else ""
                    rows.append((number, turn, judged.view.seat, played, f"{judged.loss:.2f}", better))
        if not rows:
            raise CommandError("No seat has all its cards in the record, so there is nothing to judge.")
        self.show(("Hand", "Move", "Seat", "Top / middle / bottom / discard", "Loss", "Better"), rows)
        self.stdout.write("\nA better move is shown where the loss is more than the bot's own error.")
