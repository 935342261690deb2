"""What the games and their bots are called."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

TITLES = {
    "pineapple": _("Pineapple"),
    "turbo": _("Turbo"),
    "open": pgettext_lazy("game", "Open-face"),
    "classic": pgettext_lazy("game", "Classic"),
    "pok": _("Pok"),
}
LEVEL_TITLES = {
    "easy": pgettext_lazy("bot", "easy"),
    "club": pgettext_lazy("bot", "club"),
    "strong": pgettext_lazy("bot", "strong"),
}


def game_title(name: str) -> str:
    return str(TITLES.get(name) or _("Unnamed game"))
