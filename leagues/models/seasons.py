from decimal import Decimal

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, Player
from leagues.scoring.formulas import Scoring


class League(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="leagues")
    name = models.CharField(_("name"), max_length=80)

    def __str__(self) -> str:
        return self.name


class Formula(models.TextChoices):
    POINTS = "points", _("Net points")
    PER_HAND = "per_hand", _("Points per hand")
    LINEAR = "linear", _("Linear")
    NEAU = "neau", _("Dr Neau")
    PLACES = "places", _("Own list of places")
    MATCH = "match", _("Match points")


class TieBreak(models.TextChoices):
    WINS = "wins", _("wins")
    HEAD_TO_HEAD = "head_to_head", _("head-to-head")
    NET_POINTS = "net_points", _("net points")
    SONNEBORN_BERGER = "sonneborn_berger", _("Sonneborn-Berger")


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=80)
    starts = models.DateField(_("first day"))
    ends = models.DateField(_("last day"))

    formula = models.CharField(_("formula"), max_length=12, choices=Formula, default=Formula.POINTS)
    places = models.JSONField(default=list, blank=True)  # decimal strings
    best = models.PositiveIntegerField(null=True, blank=True)
    minimum = models.PositiveIntegerField(default=0)
    tie_breaks = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.slug, self.pk])

    @property
    def club(self) -> Club:
        return self.league.club

    @property
    def scoring(self) -> Scoring:
        places = tuple(Decimal(value) for value in self.places)
        return Scoring(self.formula, places, self.best, self.minimum, tuple(self.tie_breaks))


class Entrant(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_entry_per_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"
