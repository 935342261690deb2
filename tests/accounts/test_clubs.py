import pytest
from django.test import Client

from accounts.models import Club, Player, Role
from accounts.services import clubs
from tests.games.book.keeping import balances, record
from tests.people import admit, admit_guest, api, found_club, pages, user

CLUB = "/api/v1/clubs/aces/"


def inside(client):
    return client.get("/clubs/aces/members/").status_code == 200


def test_an_invitation_admits_many_until_it_is_revoked(owner):
    code = api(owner).post(f"{CLUB}invitations/").json()["code"]
    link, guest, oleg = f"/join/{code}/", Client(), pages(user("oleg"))
    assert oleg.get(link).status_code == 200
    assert not inside(oleg)
    oleg.post(link)
    guest.post(link, {"name": " Дина  К. "})
    for _ in range(2):
        assert api(user("timur")).post(f"/api/v1/invitations/{code}/accept/").json()["slug"] == "aces"
    listed = api(owner).get(f"{CLUB}players/").json()["results"]
    assert [(row["name"], row["guest"]) for row in listed][1:] == [("oleg", False), ("Дина К.", True), ("timur", False)]
    pages(owner).post(f"/clubs/aces/invitations/{code}/revoke/")
    assert Client().post(link, {"name": "Max"}).status_code == 404
    assert inside(guest)


def test_nobody_gets_a_namesakes_history_by_joining(owner):
    record(owner, {"vera": -10, "oleg": 10})
    link = clubs.invite(owner).get_absolute_url()
    assert "already has someone of this name" in Client().post(link, {"name": "OLEG"}).text
    assert admit(owner, "oleg").player.name == "oleg (2)"


def test_a_removed_member_stays_out_until_readmitted_and_one_who_left_may_return(owner):
    oleg, dina = admit(owner, "oleg"), admit(owner, "dina")
    record(owner, {"oleg": 2, "dina": -2})
    api(owner).delete(f"{CLUB}players/{oleg.player.pk}/")
    pages(dina).post(f"/clubs/aces/members/{dina.player.pk}/remove/")
    assert (inside(pages(oleg)), inside(pages(dina))) == (False, False)
    assert balances(owner) == {"oleg": "1.00", "dina": "-1.00"}
    accept = f"/api/v1/invitations/{clubs.invite(owner).code}/accept/"
    assert (api(oleg).post(accept).status_code, api(dina).post(accept).status_code) == (403, 200)
    assert api(owner).post(f"{CLUB}players/{oleg.player.pk}/readmit/").json()["standing"] == "active"
    assert inside(pages(oleg))


def test_a_club_always_has_one_owner(owner):
    oleg, guest, client = admit(owner, "oleg"), admit_guest(owner, "Дина"), api(owner)
    assert client.delete(f"{CLUB}players/{owner.player.pk}/").json()["code"] == "last_owner"
    assert client.patch(f"{CLUB}players/{owner.player.pk}/", {"role": "member"}).json()["code"] == "last_owner"
    assert client.patch(f"{CLUB}players/{guest.player.pk}/", {"role": "organiser"}).json()["code"] == "guest"
    pages(owner).post(f"/clubs/aces/members/{oleg.player.pk}/role/", {"role": "owner"})
    assert dict(Player.objects.values_list("name", "role")) == {"vera": 2, "oleg": 3, "Дина": 1}


def test_each_role_may_do_what_the_docs_say(owner):
    guest, other = admit_guest(owner, "Дина").player.pk, admit(owner, "max", Role.ORGANISER).player.pk
    needs = [
        (Role.MEMBER, "get", "players/", None),
        (Role.ORGANISER, "get", "invitations/", None),
        (Role.ORGANISER, "post", "invitations/", None),
        (Role.ORGANISER, "post", f"players/{guest}/link/", None),
        (Role.ORGANISER, "post", f"players/{guest}/rename/", {"name": "Dina"}),
        (Role.ORGANISER, "post", f"players/{guest}/unmerge/", None),
        (Role.ORGANISER, "delete", f"players/{guest}/", None),
        (Role.OWNER, "patch", "", {"open_book": False}),
        (Role.OWNER, "patch", f"players/{other}/", {"role": "organiser"}),
        (Role.OWNER, "delete", f"players/{other}/", None),
    ]
    people = [found_club("kings", "timur"), admit(owner, "oleg"), admit(owner, "anna", Role.ORGANISER), owner]
    outsider, *by_role = map(api, people)
    for needed, method, path, body in needs:
        assert getattr(outsider, method)(CLUB + path, body).status_code == 404
        for role, client in zip(Role, by_role, strict=True):
            status = getattr(client, method)(CLUB + path, body).status_code
            assert status < 300 if role >= needed else status == 403, (role, method, path)


def test_the_owner_changes_the_settings_but_not_the_address(owner):
    pages(owner).post("/clubs/aces/settings/", {"name": "Тузы", "time_zone": "Europe/Moscow", "language": "ru"})
    assert api(owner).patch(CLUB, {"slug": "kings", "language": "en"}).json() == {
        "name": "Тузы", "slug": "aces", "time_zone": "Europe/Moscow", "language": "en", "open_book": False,
    }  # fmt: skip


@pytest.mark.parametrize(
    "change",
    [
        {"slug": "aces"},
        {"slug": "ACES"},
        {"slug": "a" * 51},
        {"slug": "a b"},
        {"name": "\u200b"},
        {"time_zone": "Mars"},
        {"language": "xx"},
    ],
)
def test_a_bad_club_is_refused_by_field(owner, change):
    answer = api(owner).post("/api/v1/clubs/", {"name": "Kings", "slug": "kings"} | change)
    assert (answer.status_code, answer.json()["detail"].split(":")[0]) == (400, *change)
    assert Club.objects.count() == 1
