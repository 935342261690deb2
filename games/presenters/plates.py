"""A seat's name plate: who, their score, and their clock."""

import time
from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from accounts.templatetags.club import signed, tone
from games.presenters.games import LEVEL_TITLES
from games.services.table import Table


@dataclass(slots=True)
class Plate:
    number: int
    name: str
    bot: str  # its level in words
    score: int
    mine: bool
    acting: bool
    leaving: bool
    timed_out: bool  # the table made their last move
    clock: str  # for the page's script: seconds until it starts, the allowance, the bank

    @property
    def figure(self) -> SafeString:
        return _figure(self.score)


@lru_cache(maxsize=1024)
def _figure(score: int) -> SafeString:
    return SafeString(f'<span class="score {tone(score)}">{signed(score)}</span>')


def plates(table: Table, viewer: int | None) -> list[Plate]:
    acting, now, playing = table.to_act, time.time(), table.room.playing
    made = []
    for seat in table.seats:
        timer = table.timers[seat.number] if playing and not seat.bot else None
        clock = f"{timer.starts - now:.1f} {timer.seconds} {timer.bank:.1f}" if timer and timer.due else ""
        made.append(
            Plate(
                number=seat.number,
                name=str(seat),
                bot=str(LEVEL_TITLES.get(seat.bot, "")),
                score=seat.score,
                mine=seat.number == viewer,
                acting=seat.number in acting,
                leaving=seat.leaving and playing,
                timed_out=bool(timer and timer.timeouts),
                clock=clock,
            )
        )
    return made
