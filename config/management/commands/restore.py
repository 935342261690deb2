import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from accounts.models import Club, User
from config import backups
from config.data import keep_secret_key
from config.schema import schema_lock


class Command(BaseCommand):
    help = "Put a backup into this site's database, SQLite or PostgreSQL. Stop the site first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", "--force", action="store_true", help="replace the users and clubs there")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            with ZipFile(file) as archive, schema_lock():
                if _has_data() and not overwrite:
                    raise CommandError("This site already has data. To replace all of it, add --overwrite.")
                manifest = backups.read(archive)
        except OSError as error:
            raise CommandError(f"Can't use {error.filename or file}: {error.strerror}.") from error
        except (BadZipFile, zlib.error, KeyError, ValueError, EOFError) as error:
            raise CommandError(f"{file} is not a Cardclub backup, or is damaged. Nothing was changed.") from error
        except DatabaseError as error:
            advice = f" If {connection.settings_dict['NAME']} is damaged, move it away." * (
                connection.vendor == "sqlite"
            )
            raise CommandError(f"The database refused: {error}. Nothing was changed.{advice}") from error
        keep_secret_key(settings.DATA_DIR, manifest["secret_key"])
        call_command("migrate", verbosity=0, skip_checks=True)
        self.stdout.write(f"Restored the site as it was at {manifest['made']}.")
        if str(settings.SECRET_KEY) != manifest["secret_key"]:
            self.stdout.write(
                "CARDCLUB_SECRET_KEY is not the backup's key, so everyone will be logged out, guests too. "
                f"The backup's is in {settings.DATA_DIR / 'secret_key'}."
            )


def _has_data() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._default_manager.exists() for model in (User, Club))
