"""Cardclub as its users get it: installed away from the checkout. CI runs this; it needs a package index."""

import os
import re
import subprocess
import sys

import httpx
import pytest

from tests.site import ROOT, Site

PYTHON = os.environ.get("INSTALL_PYTHON", sys.executable)


class Installed(Site):
    def _command(self, *arguments):
        return [self.log.parent / "venv/bin/cardclub", *map(str, arguments)]


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_serves_its_pages_and_plays_a_match(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    uv("venv", "--python", PYTHON, "venv")
    uv("pip", "install", "--python", "venv", "--constraint", ROOT / ".ci/constraints.txt", package)

    with Installed(tmp_path) as site, httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
        home = browser.get("/", headers={"Accept-Language": "ru"}).text
        assert "Играть в Ананас" in home
        assert {browser.get(path).status_code for path in re.findall(r'"(/static/[^"]+)"', home)} == {200}
        assert sum(site.play_example_bot(site.run("token", "vera", "--create").strip(), "pineapple").values()) == 0
        site.run("audit")
