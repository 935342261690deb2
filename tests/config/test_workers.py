"""The embedded worker's queues, and the processes that its bots think in."""

import os
import subprocess
import sys
from random import Random

import psutil
import pytest

from accounts.models import Player
from accounts.services.users import issue_key, key_holder
from config.celery import app
from games.engine import GAMES
from games.models import Room, Seat
from games.services import minds, thinking
from games.services.errands import task_named
from games.services.table import Table
from tests.people import user
from tests.playing import deal
from tests.site import eventually
from tests.tables import seated, step


def test_reviews_and_imports_wait_in_other_queues_than_turns_and_settlement():
    def queues(*names):
        return {getattr(task_named(f"games.{name}"), "queue", app.conf.task_default_queue) for name in names}

    assert not queues("review", "analyse", "judge_drill", "tasks.imports.work") & queues("tick", "think", "settle")


def test_a_strong_bot_moves_at_a_real_table_without_numba_in_the_web_process(site):
    with site.api(issue_key(user("vera"))) as api:
        room = api.post("rooms/", json={"game": "classic", "seats": 2, "bots": ["strong"], "pace": "instant"}).json()
    [move] = eventually(lambda: Table.load(room["id"]).room.hand.record["moves"], 300)  # it may have to be compiled
    assert "automatic" not in move
    assert not any("llvmlite" in each.path for each in psutil.Process(site.process.pid).memory_maps())


def test_a_mind_is_of_low_priority_and_is_replaced_when_it_overruns_or_is_killed(caplog):
    first = psutil.Process(minds.ask("os:getpid"))
    assert first.nice() > os.nice(0) or first.nice() == 19
    assert thinking.think(GAMES["pok"], "strong", "As") is None  # no view at all
    assert "AttributeError" in caplog.text
    with pytest.raises(minds.NoAnswer, match="took over"):
        minds.ask("time:sleep", 60, patience=0.1)
    assert not first.is_running()

    minds.own().process.kill()
    game = GAMES["pok"]
    state = game.start(deal(game, 2, Random(1)))
    [seat] = game.to_act(state)
    assert game.apply(state, seat, thinking.think(game, "strong", game.view(state, seat))) != state


@pytest.mark.parametrize(("work", "starts"), [("numba.njit(lambda: 1)()", 2), ("None", 1)])
def test_a_mind_that_had_to_compile_starts_again_once(work, starts):
    script = (
        "import numba; from games.bots import mind; print('start', flush=True);"
        f"mind.bots.warm_up = lambda: {work}; mind._warm_up(); print('ready')"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=minds.ROOT, text=True)
    assert said.split() == ["start"] * starts + ["ready"]


def test_prepared_queries_give_what_the_orm_gives(owner):
    def values(*instances):
        return [{field: getattr(each, field.attname) for field in each._meta.concrete_fields} for each in instances]

    room_id, members = seated(owner, clock="live")
    saved, table, room = step(room_id, members), Table.load(room_id), Room.objects.get()
    assert values(table.room, table.room.hand) == values(room, room.hand) == values(saved.room, saved.room.hand)
    assert values(*table.seats) == values(*Seat.objects.all())
    assert values(*(seat.player for seat in table.seats)) == values(*Player.objects.order_by("pk"))
    assert values(key_holder(issue_key(user("oleg")))) == values(user("oleg"))
