from importlib import import_module
from pkgutil import iter_modules

from accounts.models.clubs import Club, Invitation, Player, ReturnLink, Role, Standing
from accounts.models.ledger import Entry, Transfer
from accounts.models.users import ApiKey, User

__all__ = ["ApiKey", "Club", "Entry", "Invitation", "Player", "ReturnLink", "Role", "Standing", "Transfer", "User"]

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
