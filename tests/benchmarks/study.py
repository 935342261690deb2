"""On a real site: the time to review a five-hand match, and what a flood of analyses does to a table."""

import tempfile
import threading
import time
from random import Random
from statistics import median

import psutil

from games.engine.cards import DECK
from games.engine.chinese.variants import VARIANTS
from tests.playing import answer
from tests.site import Site, eventually

FLOOD = 20  # new positions a second: ten people at the rate limit


def play(api, game, bot, rng):
    """Five hands, as a duplicate round has no extra ones. Returns the room, and each wait for the bot's reply."""
    round = api.post("clubs/aces/duplicate-rounds/", json={"game": game, "deals": 5, "bot": bot}).json()
    room, waits = api.post(f"duplicate-rounds/{round['id']}/entries/", json={"pace": "instant"}).json(), []
    path = f"rooms/{room['id']}/"
    while prompt := room["prompt"]:
        start = time.monotonic()
        room = api.post(f"{path}moves/", json={"turn": prompt["turn"], **answer(prompt, rng)}).json()
        while not room["prompt"] and room["status"] == "playing":
            time.sleep(0.01)
            room = api.get(path).json()
        waits.append(time.monotonic() - start)
    return path, waits


def cpu_seconds(site):
    server = psutil.Process(site.process.pid)
    return sum(sum(process.cpu_times()[:2]) for process in (server, *server.children()))


def review(site, api, path):
    start, cpu = time.monotonic(), cpu_seconds(site)
    while (response := api.get(f"{path}review/")).status_code == 202:
        time.sleep(0.2)
    assert len(response.json()["hands"]) == 5
    return f"{time.monotonic() - start:.1f} s, {cpu_seconds(site) - cpu:.1f} CPU s"


def flood(api, stop, rng):
    while not stop.wait(1 / FLOOD):
        api.post("analysis/", json={"game": "pineapple", "hand": rng.sample(DECK, 5)}).raise_for_status()


def main():
    rng = Random(1)
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        api, others = map(site.api, site.run("token", "vera", "oleg", "--create").split())
        api.post("clubs/", json={"name": "Aces", "slug": "aces"})
        play(api, "pineapple", "strong", rng)  # the tables' bot loads
        print("the first review after a start:", review(site, api, play(api, "pineapple", "easy", rng)[0]))
        for game in VARIANTS:
            print(f"five hands of {game}:", review(site, api, play(api, game, "easy", rng)[0]))

        eventually(lambda: others.post("analysis/", json={"game": "open", "hand": DECK[:5]}).json()["moves"], 300)
        calm, stop = median(play(api, "pineapple", "strong", rng)[1]), threading.Event()
        flooding = threading.Thread(target=flood, args=(others, stop, Random(2)))
        flooding.start()
        flooded = median(play(api, "pineapple", "strong", rng)[1])
        stop.set()
        flooding.join()
        print(f"the strong bot's reply under {FLOOD} analyses a second: {flooded / calm:.2f} of its usual time")


if __name__ == "__main__":
    main()
