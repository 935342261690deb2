"""Asking the strong bot, from a task. It thinks in a process of low priority, and on queues that no table waits for."""

from datetime import timedelta

from games.engine.reading import Json
from games.services import minds

PATIENCE = timedelta(seconds=20)  # after this, a task's message is taken for lost and is sent again


def ask(question: str, *arguments: object) -> Json:
    answer: Json = minds.ask("games.bots.mind:at_leisure", f"games.bots.chinese.teaching:{question}", *arguments)
    return answer
