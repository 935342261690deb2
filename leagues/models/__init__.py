from importlib import import_module
from pkgutil import iter_modules

from leagues.models.seasons import Entrant, Formula, League, Season, TieBreak

__all__ = ["Entrant", "Formula", "League", "Season", "TieBreak"]

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
