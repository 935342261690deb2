"""The live Pok table: the position, and what the viewer can do in it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine.pok.bidding import Round
from games.engine.pok.log import Kind, Stage, points
from games.engine.pok.moves import Bid, Move
from games.engine.pok.view import TableView
from games.engine.reading import Json
from games.models import Room
from games.presenters.cards import faces, spoken
from games.presenters.families import Context
from games.presenters.plates import Plate
from games.presenters.pok import words
from games.presenters.pok.parts import parts
from games.presenters.pok.playback import playback
from games.presenters.pok.positions import position
from games.presenters.pok.reckoning import reckoning, share
from games.presenters.pok.scene import Scene
from games.services.play import gives_hints
from games.services.table import Table

SLIP = 20  # times the pot: where no limit would catch it, such a bet may be a slip of the finger


@dataclass(frozen=True, slots=True)
class Bidder:
    """The viewer's buttons in a round of bidding. They keep their places and their amounts between turns."""

    actions: tuple[str, ...]
    still_in: bool
    stake: int
    price: int
    least: int
    most: int


def table(table: Table, view: TableView, seat: int | None, plates: list[Plate]) -> Context:
    hand, names = table.room.hand, [plate.name for plate in plates]
    scene = Scene(view, view.events)
    scene.enter(view.stage)
    context: Context = {
        "stage": view.stage,
        "status": _status(view, names),
        "news": _news(view, names),
        "log": words.log(view, names),
        "hints": gives_hints(table),
    }
    if hand and hand.result:  # the scores have this hand in them by now, and perhaps the share of the pools
        context |= reckoning(view, names, table.room.stake, [plate.score for plate in plates])
        context["share"] = share(table, hand)
        scene.points = [won + context["share"] for won in scene.points]
        plates = [replace(plate, score=plate.score - won) for plate, won in zip(plates, scene.points, strict=True)]
    if seat is not None:
        hint = table.seats[seat].hint
        context["advice"] = _advice(hint["move"]) if hint and hint["turn"] == table.turn(seat) else ""
        context["bidder"] = view.bidding and _bidder(view, view.bidding, seat)
    at_rest = parts(scene, plates, leading=seat == view.to_act and seat is not None and not view.bidding)
    if table.room.pace == Room.Pace.PEOPLE:
        script = playback(view, plates, at_rest)
        context["playback"] = json.dumps(script, ensure_ascii=False, separators=(",", ":"))
        context["watching"] = f"{sum(step['seconds'] for step in script['steps']):.1f}"
    return context | position(scene, at_rest, plates)


def caution(view: TableView, move: Move) -> str:
    if view.rules.max_bet is None and view.bidding and isinstance(move, Bid) and move.action == "bet":
        pot = view.pools[view.stage] + view.bidding.bets
        if move.amount > SLIP * pot:
            return _("You are about to bet %(amount)s, with only %(pot)s to win.") % {"amount": move.amount, "pot": pot}
    return ""


def _bidder(view: TableView, bidding: Round, seat: int) -> Bidder:
    stake, most = bidding.stake, view.rules.ceiling
    return Bidder(view.actions, seat in bidding.queue, stake, bidding.price(stake, seat), min(stake + 1, most), most)


def _status(view: TableView, names: Sequence[str]) -> str:
    if view.to_act is None:
        return _("The hand is over")
    if view.to_act != view.seat:
        waiting = _("%(name)s is to speak") if view.bidding else _("%(name)s is to lead")
        return waiting % {"name": names[view.to_act]}
    if not view.bidding:
        return _("Your lead: choose any card")
    if view.actions == ("pass",):
        return _("You have no pok, so pass") if view.stage is Stage.POK else _("You have no sekans, so pass")
    if not view.bidding.stake:
        return _("Your turn: bet or pass")
    if view.bidding.lap == view.rules.laps and not view.rules.equalise:
        return _("Last lap: call to reach the showdown")
    return _("Your turn: staying in costs %(price)s") % {"price": view.bidding.price(view.bidding.stake)}


def _advice(move: Json) -> SafeString:
    wishes = {
        "pass": _("The strong bot would pass"),
        "call": _("The strong bot would call"),
        "show": _("The strong bot would ask for a show"),
        "bet": _("The strong bot would bet %(amount)s"),
        "lead": _("The strong bot would lead %(card)s"),
    }
    card = faces([move["card"]]) if "card" in move else ""
    return mark_safe(escape(wishes[move["action"]]) % {"amount": move.get("amount"), "card": card})


def _news(view: TableView, names: Sequence[str]) -> str:
    """For a screen reader: what has just happened, and my cards when they are dealt and when I am to use them."""
    told = words.news(view, names)
    if view.hand and (view.seat == view.to_act or view.events[-view.fresh].kind is Kind.ANTE):
        told.append(f"{_('Your cards')}: {spoken(*view.hand)}")
    if view.seat is not None and view.to_act is None:
        told.append(_("Your points for this hand: %(points)s") % {"points": points(view.events, view.seats)[view.seat]})
    return ". ".join(told)
