"""A FastAPI route that reads a webhook and does nothing with it."""

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

app = FastAPI()


@app.post("/webhooks/github")
async def receive(request: Request) -> Response:
    await request.body()
    return JSONResponse({"status": "accepted"}, 202)
