import ipaddress
import socket
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

MAX_FRAME_BYTES = 4096  # viewers send nothing but a sign of life


class Server(uvicorn.Server):
    greeting = ""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            print(self.greeting, flush=True)


class Command(BaseCommand):
    help = "Migrate, and serve the site. Without REDIS_URL, run the Celery worker too."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0, skip_checks=True)
        str(settings.SECRET_KEY)  # made now, so that an unwritable folder fails here and not in a request
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Can't listen on {host}, port {port}: {error}. Try another --port.") from error
        server = Server(
            uvicorn.Config(
                "config.asgi:application",
                lifespan="on",
                log_config=None,
                access_log=False,
                ws="websockets-sansio",
                ws_max_size=MAX_FRAME_BYTES,
                ws_per_message_deflate=False,  # it would hold tens of kilobytes for every socket
                timeout_keep_alive=30,
                timeout_graceful_shutdown=5,
            )
        )
        server.greeting = "\n".join(greeting(*listener.getsockname()[:2]))
        try:
            server.run([listener])
        except KeyboardInterrupt:
            return
        if not server.started:
            raise CommandError("The site did not start.")


def greeting(host: str, port: int) -> list[str]:
    everywhere = ipaddress.ip_address(host).is_unspecified
    here = "127.0.0.1" if host == "0.0.0.0" else f"[{'::1' if everywhere else host}]" if ":" in host else host
    nearby = [f"http://{address}:{port}" for address in network_addresses()] if host == "0.0.0.0" else []
    settings.NETWORK_URL = nearby[0] if nearby else ""
    return [
        f"Cardclub is at http://{here}:{port}",
        *(f"Phones on the same network: {url}" for url in nearby),
        f"Its data is in {settings.DATA_DIR}",
    ]


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, a home router's kind first."""
    found = (
        ipaddress.ip_address(each.ip) for card in ifaddr.get_adapters() for each in card.ips if isinstance(each.ip, str)
    )
    usable = (str(address) for address in found if not address.is_loopback and not address.is_link_local)
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address))
