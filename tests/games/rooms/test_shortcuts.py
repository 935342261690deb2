"""What makes a move cheap must give exactly what the long way gives."""

import asyncio
import json
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from accounts import prepared, quick_json
from accounts.bulk import Among
from accounts.money import Stake
from accounts.services.clubs import practice_player
from games.engine import GAMES
from games.engine.records import last_state
from games.live.hub import ROOMS_AT_ONCE, Hub
from games.models import Hand, Room, Seat
from games.presenters import frame, stencils
from games.services import chat, rooms
from games.services.replays import state_of
from games.services.table import Table
from tests.playing import deal, play_out
from tests.tables import rig, seated, step, user_of


def assert_stencils_are_true(monkeypatch, room_id):
    table = Table.load(room_id)
    for seat in (*range(table.room.size), None):
        quick = frame.frame(table, seat)
        assert isinstance(quick["html"], SafeString)  # or the page would escape its first frame
        with monkeypatch.context() as slowly:
            slowly.setattr(frame, "_in_play", lambda *_: {})
            slowly.setattr(stencils, "render", render_to_string)
            assert quick == frame.frame(table, seat)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_stencilled_frame_is_the_templates_own(owner, monkeypatch, time_machine, language):
    time_machine.move_to(timezone.now(), tick=False)
    room, members = seated(owner, "oleg", "dina", clock="live", pace="instant", stake=Stake("EUR", 50))
    members[1].player.name = "<b>\"{{ x }}\" & 'y'"
    members[1].player.save()
    rig(room, fantasyland=[0, 14, 0])
    asides = {
        3: lambda: chat.say(room, user_of(owner), "hello"),
        11: lambda: rooms.leave(room, user_of(members[2])),
        12: lambda: rooms.close(room, user_of(members[1])),
    }
    practice = rooms.open_room(practice_player(user_of(owner)), rooms.Setup("classic", 2, ["easy"])).room.pk
    with translation.override(language):
        assert_stencils_are_true(monkeypatch, practice)
        for number in range(13):
            asides.get(number, lambda: None)()
            assert_stencils_are_true(monkeypatch, room)
            step(room, members)


@pytest.mark.parametrize("name", ["pineapple", "pok"])
def test_a_remembered_state_is_the_replayed_one_even_after_a_rollback(name):
    game, rng = GAMES[name], Random(3)
    dealt = deal(game, 3, rng)
    records = [dealt | {"moves": []}, dealt | {"moves": []}, deal(game, 3, rng)]
    for record in records:
        play_out(game, record, rng)
    for _ in range(200):
        record = rng.choice(records)
        record = record | {"moves": record["moves"][: rng.randint(0, len(record["moves"]))]}
        states = state_of(game, Hand(room_id="one", record=record)), last_state(record)
        assert len({str([game.view(state, seat).as_json() for seat in range(3)]) for state in states}) == 1


@pytest.mark.parametrize("name", GAMES)
def test_quick_json_writes_what_the_standard_library_does(name):
    game, rng = GAMES[name], Random(5)
    record = deal(game, 3, rng)
    states = play_out(game, record, rng)
    views = [game.view(state, seat) for state in states for seat in (0, 1, 2, None)]
    written = [record, game.outcome(states[-1]).as_json(), *([view.as_json(), view.prompt()] for view in views)]
    assert quick_json.loads(quick_json.dumps(written)) == json.loads(json.dumps(written))
    with pytest.raises(TypeError):
        quick_json.dumps(states[0])


def columns(instance):
    return instance and {field.name: field.value_from_object(instance) for field in instance._meta.concrete_fields}


@pytest.mark.parametrize("bots", [[], ["easy"]], ids=["waiting", "playing"])
def test_a_loaded_table_is_what_the_orm_gives(owner, bots):
    room_id = rooms.open_room(owner.player, rooms.Setup("pok", 2, bots)).room.pk
    table, room, seats = Table.load(room_id), Room.objects.get(pk=room_id), Seat.objects.filter(room=room_id)
    assert bool(room.hand) == bool(bots)
    loaded = [table.room, table.room.hand, *table.seats, *(seat.player for seat in table.seats)]
    expected = [room, room.hand, *seats, *(seat.player for seat in seats)]
    assert list(map(columns, loaded)) == list(map(columns, expected))


@pytest.mark.parametrize("hint", [None, {}, {"turn": 'Ход "1"', "move": [1.5, 2**60, None]}])
def test_a_prepared_update_stores_what_save_would(owner, hint):
    seat = rooms.open_room(owner.player, rooms.Setup("pok", 2)).seats[0]
    seat.hint = hint
    prepared.update(seat, ("hint",))
    assert Seat.objects.get(pk=seat.pk, hint__isnull=hint is None).hint == hint


@pytest.mark.parametrize("name", ["pineapple", "pok"])
def test_the_state_kept_after_a_move_is_the_stored_records(owner, name):
    room, members = seated(owner, "oleg", "dina", game=name, orbits=9, pace="instant")
    for _ in range(40):
        step(room, members)
        table = Table.load(room)
        states = table.state, last_state(table.room.hand.record)
        assert len({str([table.game.view(state, seat).as_json() for seat in range(3)]) for state in states}) == 1
    assert table.hand_number > 1


def test_among_finds_what_in_does(owner):
    first, *_ = (seated(owner, name)[0] for name in ("oleg", "dina"))
    for model, field, values in (
        (Room, "pk", [first, "", "a,b", "\"'}%s", "ю"]),
        (Room, "pk", [first + "x" * 50]),
        (Room, "pk", []),
        (Room, "club", [owner.club.pk, 2**40]),
        (Seat, "number", [1]),
    ):
        assert set(model.objects.filter(Among(field, values))) == set(model.objects.filter(**{f"{field}__in": values}))


@pytest.mark.parametrize("size", [1, ROOMS_AT_ONCE, 5 * ROOMS_AT_ONCE + 1])
def test_a_heartbeat_visits_every_room_once_in_small_slices(size):
    hub, visited = Hub(), []
    hub.viewers = {str(number): {number} for number in range(size)}

    async def one_round():
        async for watched in hub._rounds(0):
            assert len(watched) <= ROOMS_AT_ONCE
            visited.extend(viewer for viewers in watched.values() for viewer in viewers)
            if len(visited) >= size:
                return

    asyncio.run(one_round())
    assert sorted(visited) == list(range(size))
