"""Random play of any game, through the protocol alone."""

from games.engine.chinese.board import Board, Placement


def random_move(game, view, rng):
    """A legal move drawn from the prompt, as a program using the API would make it."""
    return game.read_move(answer(view.prompt(), rng))


def answer(prompt, rng):
    cards = rng.sample(prompt["cards"], len(prompt["cards"]))
    slots = [row for row, free in prompt["free"].items() for _ in range(free)]
    places = ["discard"] * prompt["discard"] + rng.sample(slots, len(cards) - prompt["discard"])
    move = Placement(Board()).as_json()
    for card, place in zip(cards, places, strict=True):
        move[place].append(card)
    return move


def deal(game, seats, rng, options=None, carry=None):
    deck = game.deck(seats)
    carry = carry or game.first_carry(seats, rng.randrange(seats))
    return game.deal(rng.sample(deck, len(deck)), seats, game.read_options(options), carry)


def play_out(game, record, rng, choose=random_move):
    """Finishes the record in place, and returns every state that the hand went through."""
    states = [game.start(record)]
    while waiting := game.to_act(states[-1]):
        seat = rng.choice(sorted(waiting))
        move = choose(game, game.view(states[-1], seat), rng)
        record["moves"].append({"seat": seat, **move.as_json()})
        states.append(game.apply(states[-1], seat, move))
    return states
