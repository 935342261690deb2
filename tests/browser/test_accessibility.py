"""axe-core on the site's pages, in both themes. AXE=all tries every page in the table of routes."""

import os

from axe_playwright_python.sync_playwright import Axe

from tests.security.routes import routes
from tests.security.scene import Scene

MAIN = (
    "/", "/signup/", "/clubs/<club>/", "/rooms/<room>/", "/rooms/<pok>/", "/rooms/<finished>/hands/1/",
    "/clubs/<club>/results/new/", "/clubs/<club>/debts/", "/clubs/<club>/imports/<preview>/",
    "/clubs/<club>/seasons/<spare>/",
)  # fmt: skip
SERIOUS = """async ([theme, rules]) => {
    document.documentElement.dataset.theme = theme;
    document.getAnimations().forEach(each => each.cancel());
    const { violations } = await axe.run({ resultTypes: ["violations"], runOnly: rules ?? undefined });
    return violations.filter(each => ["serious", "critical"].includes(each.impact))
        .flatMap(each => each.nodes.map(node => `${theme} ${each.id} ${node.target}: ${node.failureSummary}`));
}"""
BY_COLOUR = ["color-contrast", "link-in-text-block"]


def test_no_page_has_a_serious_violation(visit):
    scene, everything = Scene(), os.environ.get("AXE") == "all"
    wanted = [each for each in routes(scene.names) if each.is_page and (everything or each.template in MAIN)]
    assert everything or len(wanted) == len(MAIN)
    tabs, script, found = {}, Axe().axe_script, []
    for route in wanted:
        if who := next((who for who in ("visitor", "player", "owner") if who in route.allowed), None):
            if who not in tabs:
                tabs[who] = visit(scene.user(who), "/healthz", phone=True)
            page = tabs[who]
            assert page.goto(route.path).ok, str(route)
            page.evaluate(script)
            for check in (["light", None], ["dark", BY_COLOUR]):
                found += [f"{route.template} {violation}" for violation in page.evaluate(SERIOUS, check)]
    assert not found, "\n".join(found)
