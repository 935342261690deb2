"""Chinese poker. Its variants differ only in data."""

from games.engine.chinese.game import ChinesePoker
from games.engine.chinese.variants import VARIANTS

GAMES = tuple(map(ChinesePoker, VARIANTS.values()))
