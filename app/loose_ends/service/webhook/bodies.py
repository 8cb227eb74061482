"""Reading a request's body, and no more of it than a limit."""

from collections.abc import AsyncIterator

from fastapi import HTTPException, Request

from loose_ends.core.limits import MB


async def chunks_within(request: Request, limit: int, what: str) -> AsyncIterator[bytes]:
    refusal = HTTPException(413, f"{what} can be at most {limit // MB} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limit:
            raise refusal
        yield chunk
