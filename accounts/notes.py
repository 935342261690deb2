"""What people typed beside games and payments. A model of a club's lists such fields in its `NOTES`."""

import re
from collections.abc import Mapping

from django.apps import apps

from accounts.models import Club
from accounts.names import name_key


def replace_names(club: Club, replacements: Mapping[str, str]) -> None:
    """Whole words only, and never where they name someone who is still in the book: Vera, but not Vera Korf."""
    keys = {name_key(name): replacement for name, replacement in replacements.items()}
    others = club.players.values_list("name_key", flat=True)
    keys |= {other: "" for other in others if any(key in other for key in keys)}
    spellings = (re.escape(key).replace("е", "[её]") for key in sorted(keys, key=len, reverse=True))
    names = re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", re.IGNORECASE)
    for model in apps.get_models():
        for field in getattr(model, "NOTES", ()):
            rows, length = model._default_manager.filter(club=club), getattr(model, field).field.max_length
            for pk, note in list(rows.exclude(**{field: ""}).values_list("pk", field)):
                if (changed := names.sub(lambda name: keys.get(name_key(name[0])) or name[0], note)) != note:
                    rows.filter(pk=pk).update(**{field: changed[:length]})
