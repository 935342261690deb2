from django.db import models

from accounts.models import Club, Entry, Player

UNSETTLED = models.Q(entry=None, voided_at=None) & ~models.Q(unit="")


class Result(models.Model):
    """One game as the ledger and the leagues count it, wherever it was played. Its lines sum to zero."""

    class Source(models.TextChoices):
        ONLINE = "online"
        TABLE = "table"
        IMPORT = "import"

    club = models.ForeignKey(Club, models.PROTECT, related_name="results")
    key = models.CharField(max_length=150)  # named by the caller, so that a repeat stores nothing
    source = models.CharField(max_length=8, choices=Source)
    game = models.CharField(max_length=16, blank=True)  # an imported file may not say
    date = models.DateField()
    hands = models.PositiveIntegerField(null=True)
    unit = models.CharField(max_length=6, blank=True)  # blank: nothing was at stake
    per_point = models.BigIntegerField(null=True)
    # A staked result without its entry is the outbox that settlement works through.
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="result")
    voided_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_result_per_key")]
        indexes = [
            models.Index(fields=["club", "date"]),
            models.Index(fields=["id"], condition=UNSETTLED, name="unsettled_results"),
        ]

    def __str__(self) -> str:
        return f"{self.game} on {self.date}"


class ResultLine(models.Model):
    result = models.ForeignKey(Result, models.PROTECT, related_name="lines")
    player = models.ForeignKey(Player, models.PROTECT, related_name="lines")
    points = models.BigIntegerField(null=True)  # none: the game is known only in money
    amount = models.BigIntegerField(null=True)  # minor units; none: nothing was at stake

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="one_line_per_player")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"
