from importlib import import_module
from pkgutil import iter_modules

from games.models.results import Result, ResultLine
from games.models.rooms import Hand, Message, Pulse, Room, Seat

__all__ = ["Hand", "Message", "Pulse", "Result", "ResultLine", "Room", "Seat"]

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
