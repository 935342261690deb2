"""The solver's time for each size of hand, the time to review a match, and the first move of a new process."""

import os
import subprocess
import sys
import tempfile
import time
from random import Random
from statistics import median

from games.bots.chinese import bot_named, warm_up
from games.bots.chinese.review import review
from games.bots.chinese.solver import solve
from games.engine import game_named
from games.engine.cards import DECK
from games.engine.chinese.fantasyland import HouseRules
from tests.playing import deal, play_out

FIRST_MOVE = """
import resource, time
from games.bots.chinese import warm_up
warm_up()
print(f"{time.process_time():.1f} CPU s, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
"""


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as cache:
        for start in ("new install", "later start"):
            print(f"First move, {start}: ", end="", flush=True)
            subprocess.run([sys.executable, "-c", FIRST_MOVE], env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
    warm_up()
    rng, club = Random(1), bot_named("club")
    for size in range(13, 18):
        times = [1000 * seconds(solve, tuple(rng.sample(DECK, size)), HouseRules(), 10) for _ in range(1000)]
        print(f"Solving {size} cards: median {median(times):.2f} ms, worst {max(times):.1f} ms")
    for game in map(game_named, ("pineapple", "turbo", "open")):
        records = [deal(game, game.seats[-1], rng) for _ in range(5)]
        for record in records:
            play_out(game, record, rng, lambda game, view, rng: club(view, rng))
        total = sum(seconds(review, record) for record in records)
        print(f"Reviewing five hands of {game.name}, all {game.seats[-1]} seats: {total:.1f} s")


if __name__ == "__main__":
    main()
