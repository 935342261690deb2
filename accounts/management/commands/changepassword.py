from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.management.users import require_site


class Command(changepassword.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        require_site()
        return super().execute(*args, **options)
