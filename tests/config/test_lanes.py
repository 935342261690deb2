"""A move that takes a short lane is answered as the main lane would answer it."""

import asyncio
import json
import threading

import pytest
from django.test import RequestFactory

from accounts.models import User
from accounts.services.users import issue_key
from config.lanes import FOR_COOKIES, FOR_PAGES, Lanes
from games.live.line import Line
from games.services.table import Table
from tests.people import pages, user
from tests.tables import PLAIN, as_move, rig, seated, streets, user_of

CSRF = "c" * 32
LEGAL = as_move(streets(PLAIN)[0]) | {"turn": "1.0.0"}
ILLEGAL = LEGAL | {"top": []}


@pytest.fixture
def room(transactional_db, owner):
    room, _ = seated(owner)
    rig(room, PLAIN[0])
    return room


def by_key(room, who, move, **headers):
    headers = {"Authorization": f"Token {issue_key(who)}"} | headers
    return lambda: RequestFactory().post(f"/api/v1/rooms/{room}/moves/", move, "application/json", headers=headers)


def by_cookie(room, who, move, **headers):
    cookie = f"sessionid={pages(who).cookies['sessionid'].value}; csrftoken={CSRF}"
    headers = {"Cookie": cookie, "X-CSRFToken": CSRF, "Accept": "application/json"} | headers
    return lambda: RequestFactory().post(f"/rooms/{room}/move/", {"move": json.dumps(move), "sure": 1}, headers=headers)


def answered(request):
    lanes = Lanes()
    short = lanes.choose(request())
    assert short is not lanes.main
    (status, headers, body), (main_status, main_headers, main_body) = (
        lane.answer(request()) for lane in (short, lanes.main)
    )
    assert (status, json.loads(body)) == (main_status, json.loads(main_body))
    for name in (b"Content-Type", b"Content-Length", b"X-Content-Type-Options", b"WWW-Authenticate"):
        assert dict(headers).get(name) == dict(main_headers).get(name)
    return status, json.loads(body)


@pytest.mark.parametrize("send", [by_key, by_cookie])
def test_moves_and_refusals_are_the_same_in_either_lane(room, owner, send):
    vera = user_of(owner)
    assert answered(send(room, user("stranger"), LEGAL))[0] == 404
    assert answered(send("nowhere", vera, LEGAL))[0] == 404
    assert answered(send(room, user("oleg"), LEGAL))[0] == 409
    assert answered(send(room, vera, "{"))[0] == 400
    assert "Cards to place" in answered(send(room, vera, ILLEGAL))[1]["detail"]
    in_russian = answered(send(room, vera, ILLEGAL, **{"Accept-Language": "ru"}))
    assert "Cards" not in in_russian[1]["detail"]
    User.objects.filter(pk=vera.pk).update(language="ru")
    assert answered(send(room, vera, ILLEGAL)) == in_russian
    assert answered(send(room, vera, LEGAL))[0] == 200
    assert len(Table.load(room).room.hand.record["moves"]) == 1


def test_a_short_lane_checks_keys_forgery_the_host_and_https(room, owner, settings):
    vera = user_of(owner)
    assert answered(by_key(room, vera, LEGAL, Authorization="Token wrong"))[0] == 401
    assert answered(by_key(room, vera, LEGAL, Accept="text/csv"))[0] == 406
    assert answered(by_cookie(room, vera, LEGAL, **{"X-CSRFToken": "d" * 32}))[0] == 403
    assert answered(by_cookie(room, vera, LEGAL, Origin="http://elsewhere.test"))[0] == 403
    old_session = by_cookie(room, vera, LEGAL)
    vera.set_password("a new password")
    vera.save()
    assert answered(old_session)[0] == 404
    settings.ALLOWED_HOSTS = ["testserver"]
    assert answered(by_key(room, vera, LEGAL, Host="elsewhere.test"))[0] == 400
    assert answered(by_cookie(room, vera, LEGAL, Host="elsewhere.test"))[0] == 400
    settings.SECURE_SSL_REDIRECT = True
    assert Lanes().program.answer(by_key(room, vera, LEGAL)())[0] == 301
    assert not Table.load(room).room.hand.record["moves"]


def test_what_needs_a_page_or_a_cookie_is_not_cut_short(room, owner, settings):
    lanes, vera = Lanes(), user_of(owner)
    assert lanes.choose(by_cookie(room, vera, LEGAL, Accept="text/html")()) is lanes.main
    assert lanes.choose(by_key(room, vera, LEGAL, Authorization="Basic cHJveHk=")()) is lanes.main
    assert lanes.choose(by_cookie(room, vera, LEGAL, Authorization="Token any")()) is lanes.table
    assert lanes.choose(by_key("a" * 33, vera, LEGAL)()) is lanes.main
    assert set(settings.MIDDLEWARE) > FOR_PAGES | FOR_COOKIES


def test_the_line_keeps_order_and_outlives_a_failure_and_a_cancelled_move():
    async def queue_up():
        line, done, gate = Line("test", 1), [], threading.Event()
        line.run(gate.wait).cancel()
        failing, *others = [line.run(int, "x"), *(line.run(done.append, number) for number in range(20))]
        gate.set()
        with pytest.raises(ValueError, match="invalid literal"):
            await failing
        await asyncio.gather(*others)
        assert done == list(range(20))
        assert await line.run(pow, 2, 3) == 8

    asyncio.run(queue_up())
