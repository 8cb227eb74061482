"""A burst of requests from a process of its own, written to cost little beside the server."""

import asyncio
import re
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

CONNECTIONS = 32


def raw_post(path: str, headers: dict[str, str], body: bytes) -> bytes:
    fields = {"Host": "127.0.0.1", "Content-Length": len(body), **headers}
    head = [f"POST {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    return "\r\n".join([*head, "", ""]).encode() + body


def seconds_to_accept(port: int, requests: list[bytes]) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as sender:
        return sender.submit(_timed, port, requests).result()


def _timed(port: int, requests: list[bytes]) -> float:
    waiting = iter(requests)

    async def connection() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for request in waiting:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            assert head.startswith(b"HTTP/1.1 202"), head + body
        writer.close()

    async def burst() -> None:
        await asyncio.gather(*(connection() for _ in range(CONNECTIONS)))

    start = time.perf_counter()
    asyncio.run(burst())
    return time.perf_counter() - start
