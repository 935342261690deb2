"""Moving to PostgreSQL is in tests/cluster."""

import json
import stat
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from accounts.models import Club, User
from accounts.money import Stake
from config.backups import MANIFEST
from games.services import settlement
from tests.people import found_club
from tests.tables import play_match, seated, step


@pytest.fixture
def backup(transactional_db, tmp_path):
    """Of a club with a settled match, an uploaded file and a hand in progress."""
    owner = found_club()
    match = play_match(*seated(owner, "Олег", game="classic", stake=Stake("EUR", 50)))
    settlement.settle(match.room.result_id)
    owner.club.imports.create(data=b"\0\xff", status="preview")
    step(*seated(owner, "dina", game="pok"))
    call_command("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


def altered(backup, name, change):
    with ZipFile(backup) as old, ZipFile(backup.with_name("altered.zip"), "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each).decode()) if each == name else old.read(each))
    return new.filename


def test_a_restore_is_refused_over_data_and_with_overwrite_brings_back_every_value(backup):
    before = everything()
    found_club("later", "zoya")
    with pytest.raises(CommandError, match=r"already has data.*--overwrite"):
        call_command("restore", backup)
    assert Club.objects.count() == 2

    call_command("restore", backup, "--overwrite")
    assert everything() == before
    assert found_club("next", "zoya").club.pk > Club.objects.get(slug="aces").pk
    call_command("audit")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_bad_backup_changes_nothing(backup):
    found_club("later", "zoya")
    before = everything()

    def later(text):
        return json.dumps(json.loads(text) | {"migrations": [["games", "0099_later"]]})

    for name, change, cause in [
        ("games_seat.jsonl", lambda text: text.partition("\n")[2], "games_seat is incomplete"),
        ("games_hand.jsonl", lambda text: text[:-9], "is damaged"),
        (MANIFEST, later, "from a later Cardclub"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("restore", altered(backup, name, change), "--overwrite")
    backup.write_bytes(backup.read_bytes()[:500])
    with pytest.raises(CommandError, match="not a Cardclub backup"):
        call_command("restore", backup, "--overwrite")
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", backup.with_name("missing.zip"))
    assert everything() == before


def test_a_backup_replaces_a_backup_and_nothing_else(db, tmp_path):
    for name in ("vera", "oleg"):
        User.objects.create_user(name)
        call_command("backup", tmp_path / "site.zip")
    assert b"oleg" in ZipFile(tmp_path / "site.zip").read("accounts_user.jsonl")
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", tmp_path / "notes.txt")
    with pytest.raises(CommandError, match="Can't write"):
        call_command("backup", tmp_path / "nowhere" / "site.zip")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.txt", "site.zip"]
