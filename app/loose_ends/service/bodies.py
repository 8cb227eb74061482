"""Reading a request's body without holding more than a limit."""

from fastapi import HTTPException, Request

from loose_ends.core.limits import MB


async def read_body(request: Request, limit: int, what: str) -> bytes:
    refusal = HTTPException(413, f"{what} can be at most {limit // MB} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise refusal
    return bytes(body)
