import json
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.bots import LEVELS
from games.bots.arena import entered, estimates, play_deals
from games.engine import GAMES, game_named
from games.engine.reading import Json, whole_number
from games.management.offline import OfflineCommand

MAX_DEALS = 10_000_000


class Command(OfflineCommand):
    help = "Play bots against each other on duplicate deals, and print their points a hand."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
        parser.add_argument(
            "bots",
            nargs="+",
            metavar="BOT",
            help=f"one for each seat: {', '.join(LEVELS)}, a baseline, or exec:COMMAND",
        )
        parser.add_argument("--deals", type=int, default=200, help="each is played once from every seat (default: 200)")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same deals (default: 0)")
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="a house rule, such as stay=qq or laps=null",
        )
        parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        game, names, seed = game_named(options["game"]), options["bots"], options["seed"]
        deals = whole_number(options["deals"], "--deals", 1, MAX_DEALS)
        rules = game.read_options(typed_options(options["option"]))
        progress = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))
        with entered(game, names) as entrants, progress:
            played = progress.track(play_deals(game, entrants, rules, deals, seed), deals, description="Deals")
            scores = list(zip(names, estimates(list(played)), strict=True))

        hands = deals * len(names)
        if options["json"]:
            bots = [{"bot": name, "points": score.mean, "standard_error": score.error} for name, score in scores]
            setup = {"game": game.name, "options": rules, "deals": deals, "hands": hands, "seed": seed}
            self.stdout.write(json.dumps(setup | {"bots": bots}))
            return
        self.show(
            ("Bot", "Points a hand", "Standard error"),
            (
                (name, f"{score.mean:+.2f}", "" if score.error is None else f"{score.error:.2f}")
                for name, score in scores
            ),
        )
        self.stdout.write(f"\nDeals: {deals}. Hands: {hands}. Seed: {seed}.")


def typed_options(pairs: list[str]) -> Json:
    """A value is JSON (`5`, `true`, `null`) or a bare word."""
    rules = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise CommandError(f"Write a house rule as NAME=VALUE, not “{pair}”.")
        try:
            rules[name] = json.loads(value)
        except (ValueError, RecursionError):
            rules[name] = value
    return rules
