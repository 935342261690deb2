from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from accounts.management.users import require_site


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        require_site()
        return super().execute(*args, **options)
