from django.db import models

from accounts.codes import long_code
from accounts.models import User
from games.models import Seat


class Preferences(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="reminder_preferences")
    turn_mail = models.BooleanField(default=True)
    # Stored as it is, to be shown again for each new device. It opens nothing but a list of fixtures.
    calendar_code = models.CharField(max_length=40, unique=True, default=long_code)

    def __str__(self) -> str:
        return f"Preferences of {self.user}"


class Reminder(models.Model):
    """The last turn of which a seat's player was told."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    turn = models.CharField(max_length=24, blank=True)

    def __str__(self) -> str:
        return f"Turn {self.turn}"
