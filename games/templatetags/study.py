from babel.numbers import format_decimal
from django import template
from django.utils.translation import get_language

register = template.Library()


@register.filter
def tenths(number: float) -> str:
    return format_decimal(number, "0.0", locale=get_language())


@register.filter
def score(number: float, places: int = 1) -> str:
    """A fractional figure with its sign."""
    sign = "+" if round(number, places) > 0 else "−" if round(number, places) < 0 else ""
    return sign + format_decimal(abs(number), "0." + "0" * places, locale=get_language())
