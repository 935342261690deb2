from games.presenters.pok.house_rules import RulesForm, explained, terms
from games.presenters.pok.live import caution, table
from games.presenters.pok.reckoning import summary

STENCILLED = False

__all__ = ["STENCILLED", "RulesForm", "caution", "explained", "summary", "table", "terms"]
