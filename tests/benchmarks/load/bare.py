"""The yardstick: uvicorn alone. A POST is answered, and sends a sample frame to each socket of its room."""

import json
import socket
import sys
from collections import Counter, defaultdict

import uvicorn

sockets, versions = defaultdict(list), Counter()


async def application(scope, receive, send):
    room = scope["path"].split("rooms/")[1].split("/")[0]
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.accept"})
        sockets[room].append(send)
        await send({"type": "websocket.send", "text": json.dumps(frame | {"version": 0})})
        await receive()
        sockets[room].remove(send)
        return
    while (await receive()).get("more_body"):
        pass
    versions[room] += 1
    body = json.dumps(answer | {"version": versions[room]}).encode()
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % len(body))]})
    await send({"type": "http.response.body", "body": body})
    for seat in sockets[room]:
        await seat({"type": "websocket.send", "text": json.dumps(frame | {"version": versions[room]})})


if __name__ == "__main__":
    frame, answer = json.loads(sys.argv[1])
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(listener.getsockname()[1], flush=True)
    options = {"ws": "websockets-sansio", "ws_per_message_deflate": False, "timeout_keep_alive": 30}
    uvicorn.Server(uvicorn.Config(application, lifespan="off", log_level="warning", **options)).run([listener])
