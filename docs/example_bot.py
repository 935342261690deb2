"""Plays a match against the easy bot through Cardclub's API: python example_bot.py URL KEY [GAME]"""

import json
import sys
from urllib.request import Request, urlopen

from websockets.sync.client import connect

site, key, game = [*sys.argv[1:], "pineapple"][:3]
headers = {"Authorization": f"Token {key}", "Content-Type": "application/json"}


def post(path, body):
    with urlopen(Request(f"{site}/api/v1/{path}", json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


def choose(prompt):
    if prompt["kind"] == "bid":
        return {"action": "call" if "call" in prompt["actions"] else "pass"}
    cards = sorted(prompt["cards"], key=lambda card: "AKQJT98765432".index(card[0]))
    if prompt["kind"] == "lead":
        return {"action": "lead", "card": cards[-1]}
    # High cards go to the bottom, and the lowest are discarded.
    places = [row for row in ("bottom", "middle", "top") for _ in range(prompt["free"][row])]
    places = places[: len(cards) - prompt["discard"]] + ["discard"] * prompt["discard"]
    move = {"top": [], "middle": [], "bottom": [], "discard": []}
    for card, place in zip(cards, places, strict=True):
        move[place].append(card)
    return move


room = post("rooms/", {"game": game, "seats": 2, "bots": ["easy"], "pace": "instant"})
with connect(f"ws{site.removeprefix('http')}/api/v1/rooms/{room['id']}/stream/", additional_headers=headers) as stream:
    while (room := json.loads(stream.recv()))["status"] != "finished":
        if prompt := room["prompt"]:  # answering a turn twice is harmless
            post(f"rooms/{room['id']}/moves/", {"turn": prompt["turn"], **choose(prompt)})
print(json.dumps(dict(zip(room["players"], room["scores"], strict=True))))
