"""Hand records from a file, for the commands' readable forms."""

import sys
from collections.abc import Iterator
from pathlib import Path

from django.core.management.base import CommandError

from games.engine.errors import RuleError
from games.engine.reading import Json, mapping, sequence
from games.management.offline import read_json


def records_in(name: str) -> Iterator[Json]:
    """One record, a record a line, or a page of the API's list. `-` is the standard input."""
    try:
        text = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"Can't read {name}: {error.strerror}.") from error
    try:
        documents = [read_json(text)]
    except RuleError:
        documents = [read_json(line) for line in text.splitlines() if line.strip()]
    if not documents:
        raise CommandError(f"There is no record in {name}.")
    for document in documents:
        for record in sequence(document.get("results", [document]), "results"):
            yield mapping(record, "record")
