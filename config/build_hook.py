"""Makes the wheel whole: compiled translations, so that nobody needs gettext, and the pages' files."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_translations(root: Path) -> None:
    for folder in root.glob("config/locale/*/LC_MESSAGES"):
        catalogue, *others = (read_po(path.open("rb"), locale=folder.parent.name) for path in folder.glob("*.po"))
        for message in (message for other in others for message in other if message.id):
            catalogue[message.id] = message
        with (folder / "django.mo").open("wb") as compiled:
            write_mo(compiled, catalogue)


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_translations(Path(self.root))
        if version != "editable":
            build_data["force_include"] |= {name: f"config/{name}" for name in ("templates", "static")}
