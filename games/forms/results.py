"""Forms for games at a real table."""

import re
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.forms import StakeForm, key_field
from accounts.models import Club
from accounts.names import tidy
from games.presenters.games import TITLES
from games.services.results import MOST_HANDS, Occasion

_POINTS = re.compile(r"[+-]?\d{1,12}", re.ASCII)


class Row(NamedTuple):
    """A player's line of the form, as typed."""

    name: str
    points: str = ""


class OccasionForm(StakeForm):
    """The players are not fields but rows, of which the page can add more."""

    key = key_field()
    game = forms.ChoiceField(label=_("Game"), choices=TITLES, initial="pineapple")
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, club: Club, data: QueryDict | None, rows: list[Row], **initial: Any) -> None:
        super().__init__(data, initial={"date": club.today(), **initial})
        self.club = club
        if data is not None:
            typed = zip_longest(data.getlist("name"), data.getlist("points"), fillvalue="")
            rows = [Row(tidy(name), points.strip()) for name, points in typed]
        self.rows = [row for row in rows if any(row)]

    @property
    def shown_rows(self) -> list[Row]:
        return self.rows + [Row("")] * max(1, 2 - len(self.rows))

    def clean_date(self) -> Any:
        if (self.cleaned_data["date"] - self.club.today()).days > 1:  # a day's grace for other time zones
            raise forms.ValidationError(_("That day has not come yet."))
        return self.cleaned_data["date"]

    def occasion(self) -> Occasion:
        given = self.cleaned_data
        return Occasion(
            given["key"], given["game"], given["date"], given["stake"], given.get("hands"), given.get("note", "")
        )


class ResultForm(OccasionForm):
    hands = forms.IntegerField(label=_("Hands played"), required=False, min_value=1, max_value=MOST_HANDS)
    note = forms.CharField(label=_("Note"), required=False, max_length=200)

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        cleaned["points"] = []
        for name, typed in self.rows:
            text = "".join(typed.split()).replace("−", "-").replace("–", "-")
            if not name:
                self.add_error(None, _("Whose points are %(points)s? Add the name.") % {"points": typed[:20]})
            elif not _POINTS.fullmatch(text):
                self.add_error(None, _("%(name)s needs a whole number of points.") % {"name": name[:60]})
            else:
                cleaned["points"].append((name, int(text)))
        return cleaned
