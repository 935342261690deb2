"""The data folder. Nothing touches it until a command needs it, so `cardclub score` runs anywhere."""

import secrets
from functools import cache
from pathlib import Path

from filelock import FileLock


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # the database holds cards in play


@cache
def secret_key(folder: Path) -> str:
    make_folder(folder)
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def keep_secret_key(folder: Path, key: str) -> None:
    path = folder / "secret_key"
    path.touch(mode=0o600)
    path.write_text(key)
    secret_key.cache_clear()
