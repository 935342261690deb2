from games.services.settlement import record
from leagues.services.seasons import open_first_season
from tests.people import admit, api, pages


def test_a_new_clubs_first_game_counts(owner):
    season, oleg = open_first_season(owner), admit(owner, "oleg")
    record(owner.club, "k", "table", "pok", owner.club.today(), {owner.player.pk: -3, oleg.player.pk: 3}, None)
    rows = api(oleg).get(f"/api/v1/seasons/{season.pk}/standings/").json()["results"]
    assert [(row["rank"], row["player"], row["score"]) for row in rows] == [(1, "oleg", 3), (2, "vera", -3)]
    assert "oleg" in pages(owner).get("/clubs/aces/leagues/").text
