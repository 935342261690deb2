"""The `cardclub` command: Django's management commands under this site's settings."""

import os
import sys
from importlib.metadata import version


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    from django.core.management import execute_from_command_line

    if sys.argv[1:] == ["--version"]:
        print(version("cardclub"))
    else:
        execute_from_command_line(["cardclub", *sys.argv[1:]])
