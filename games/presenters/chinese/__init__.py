from games.presenters.chinese.house_rules import RulesForm, explained, terms
from games.presenters.chinese.live import caution, summary, table

STENCILLED = True

__all__ = ["STENCILLED", "RulesForm", "caution", "explained", "summary", "table", "terms"]
