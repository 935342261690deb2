from random import Random

from tests.evening import NAMES, TABLES, Evening
from tests.playing import answer
from tests.site import Site


def test_a_running_site_moves_from_sqlite_to_postgresql_and_a_hand_goes_on(postgres, tmp_path_factory):
    backup = tmp_path_factory.mktemp("backups") / "site.zip"
    with Site(tmp_path_factory.mktemp("old")) as old:
        keys = old.run("token", *NAMES, "--create").split()
        with Evening([old], keys) as evening:
            path = f"rooms/{evening.open_room(TABLES[0])['id']}/"
            seen = [evening.get(name, path) for name in NAMES]
            old.run("backup", backup)  # while the other tables play

    new = Site(tmp_path_factory.mktemp("new"), DATABASE_URL=postgres.new_database())
    new.run("restore", backup)
    assert "All agree" in new.run("audit")
    assert len({(site.log.parent / "secret_key").read_text() for site in (old, new)}) == 1
    with new, Evening([new], keys) as evening:
        assert [evening.get(name, path)["table"] for name in NAMES] == [room["table"] for room in seen]
        [(name, prompt)] = ((name, room["prompt"]) for name, room in zip(NAMES, seen, strict=True) if room["prompt"])
        assert (
            evening.post(name, f"{path}moves/", answer(prompt, Random(0)) | {"turn": prompt["turn"]})["prompt"] is None
        )
