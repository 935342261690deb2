import json
from typing import Any

from accounts.errors import Refused


async def turn_away(send: Any, refusal: Refused) -> None:
    """A socket's handshake gets the answer that the API would give."""
    headers = [(name.encode(), value.encode()) for name, value in refusal.headers.items()]
    headers.append((b"content-type", b"application/json"))
    body = json.dumps({"code": refusal.code, "detail": refusal.detail}).encode()
    await send({"type": "websocket.http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "websocket.http.response.body", "body": body})
