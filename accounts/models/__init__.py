from accounts.models.clubs import Club, Invitation, Player, ReturnLink, Role, Standing
from accounts.models.ledger import Entry, Transfer
from accounts.models.payments import Payment, PaymentReport, Plan
from accounts.models.users import ApiKey, User

__all__ = [
    "ApiKey", "Club", "Entry", "Invitation", "Payment", "PaymentReport", "Plan", "Player", "ReturnLink", "Role",
    "Standing", "Transfer", "User",
]  # fmt: skip
