"""Chinese-poker moves in the commands' readable forms."""

from games.engine.cards import pretty
from games.engine.reading import Json

PLACES = ("Top", "Middle", "Bottom", "Discard")


def spelled(move: Json) -> list[str]:
    """One cell for each of the places."""
    return [" ".join(map(pretty, move[place.lower()])) or "-" for place in PLACES]
