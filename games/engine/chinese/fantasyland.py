"""Who gets Fantasyland, and with how many cards. All of Chinese poker's house rules are about this."""

from dataclasses import dataclass

from games.engine.chinese.ranking import QUEEN, Category
from games.engine.chinese.scoring import Verdict
from games.engine.chinese.variants import Variant
from games.engine.errors import RuleError, gettext_noop
from games.engine.reading import house_rules, one_of

CHOICES = {  # the first is the default
    "fantasyland": ("on", "off", "progressive"),
    "stay": ("standard", "no_middle", "qq", "never"),
}
TRADITIONAL = {"stay": "qq"}
MOST_CARDS = 17


def enters(verdict: Verdict) -> bool:
    return not verdict.fouled and verdict.top >= (Category.PAIR, QUEEN)


@dataclass(frozen=True, slots=True)
class HouseRules:
    fantasyland: str = "on"
    stay: str = "standard"

    @classmethod
    def read(cls, given: object, variant: Variant) -> "HouseRules":
        options = house_rules(given, CHOICES)
        rules = cls(*(one_of(options.get(name, values[0]), name, values) for name, values in CHOICES.items()))
        if rules.fantasyland == "progressive" and not variant.progressive:
            raise RuleError("unknown_value", gettext_noop("Progressive Fantasyland is for Pineapple only."))
        return rules

    def sizes(self, variant: Variant) -> range:
        """The numbers of cards that a Fantasyland hand can have at this table."""
        fewest = variant.fantasyland_cards
        if self.fantasyland == "off" or not fewest:
            return range(0)
        return range(fewest, (MOST_CARDS if self.fantasyland == "progressive" else fewest) + 1)

    def stays(self, verdict: Verdict) -> bool:
        if verdict.fouled or self.stay == "never":
            return False
        if self.stay == "qq":
            return enters(verdict)
        by_middle = self.stay == "standard" and verdict.middle[0] >= Category.FULL_HOUSE
        return by_middle or verdict.top[0] == Category.TRIPS or verdict.bottom[0] >= Category.QUADS

    def next_cards(self, variant: Variant, verdict: Verdict, in_fantasyland: bool) -> int:
        """The Fantasyland cards that this board earns for the next hand, or 0."""
        sizes = self.sizes(variant)
        if not sizes or not (self.stays(verdict) if in_fantasyland else enters(verdict)):
            return 0
        if in_fantasyland or self.fantasyland != "progressive":
            return sizes[0]
        return sizes[-1] if verdict.top[0] == Category.TRIPS else sizes[verdict.top[1] - QUEEN]
