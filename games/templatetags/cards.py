from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from games.engine.cards import Card, split_cards
from games.presenters import cards as drawn
from games.presenters.games import game_title

register = template.Library()
register.filter(game_title)


@register.filter
def faces(cards: str | Iterable[Card]) -> SafeString:
    """Draws a list of cards, or a line such as "As Td"."""
    return drawn.faces(split_cards(cards) if isinstance(cards, str) else cards)
