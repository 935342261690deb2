from importlib import import_module
from pkgutil import iter_modules

from games.models.results import Result, ResultLine

__all__ = ["Result", "ResultLine"]

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
