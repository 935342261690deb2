import pytest

from tests.tables import seated

FETCHED = "performance.getEntries().filter(each => 'transferSize' in each).map(each => [each.name, each.transferSize])"


@pytest.mark.parametrize("game", ["pineapple", "pok"])
def test_a_table_is_light_and_comes_from_this_site_alone(visit, site, owner, game):
    room, _ = seated(owner, "oleg", "dina", game=game)
    fetched = dict(visit(owner, f"/rooms/{room}/", phone=True).evaluate(FETCHED))
    assert len(fetched) > 5
    assert all(url.startswith(site.url) for url in fetched)
    assert sum(fetched.values()) < 150_000


def test_the_site_can_be_added_to_a_home_screen(visit):
    page = visit(phone=True)
    browser = page.context.new_cdp_session(page)
    assert browser.send("Page.getAppManifest")["errors"] == []
    problems = {each["errorId"] for each in browser.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert problems <= {"in-incognito"}
