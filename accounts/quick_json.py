"""JSON that the site itself makes, on every move: frames, answers, and the hand's record."""

import orjson

# A state is a dataclass, and holds every card: it must be refused, not written out.
OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS


def dumps(value: object) -> str:
    return orjson.dumps(value, option=OPTIONS).decode()


loads = orjson.loads
