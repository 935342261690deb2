"""Asking the strong bot, from a task. It thinks in a process of low priority, and on queues that no table waits for."""

import logging
from datetime import timedelta

from games.engine.reading import Json
from games.services import minds

logger = logging.getLogger(__name__)

PATIENCE = timedelta(seconds=20)  # after this, a task's message is taken for lost and is sent again


def ask(question: str, *arguments: object) -> Json | None:
    """None if the bot fails or overruns."""
    try:
        answer: Json = minds.ask("games.bots.mind:at_leisure", f"games.bots.chinese.teaching:{question}", *arguments)
    except minds.NoAnswer as error:
        logger.error("The bot gave no answer to %s: %s", question, error)
        return None
    return answer
