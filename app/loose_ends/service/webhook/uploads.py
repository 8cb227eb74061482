"""`POST /logs/{owner}/{repo}`: an agent's log, for a branch that may have no pull request yet."""

import asyncio
import hashlib
import re
from dataclasses import replace
from io import BufferedRandom
from tempfile import TemporaryFile

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from loose_ends.config import default_config
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES
from loose_ends.inputs.logs import parse_log
from loose_ends.service.context import Service
from loose_ends.service.store.logs import add, additions, tag_key, uploads_for
from loose_ends.service.store.pulls import lock_pull, open_pulls_of
from loose_ends.service.store.reviews import request_review_of_new_logs
from loose_ends.service.store.tables import RepositoryRow
from loose_ends.service.telemetry import note
from loose_ends.service.webhook.bodies import chunks_within
from loose_ends.service.webhook.uploaders import authorised_repository

_NAME = re.compile(r"[^\x00-\x1f\x7f]{1,255}")
_PARSED_AT_ONCE = 2  # each can take several times a log's size in memory


def upload_routes(service: Service) -> APIRouter:
    router, parsing = APIRouter(), asyncio.Semaphore(_PARSED_AT_ONCE)

    @router.post("/logs/{owner}/{repo}", status_code=202)
    async def upload(request: Request, owner: str, repo: str, branch: str = "", run: str = "") -> dict[str, object]:
        authorization = request.headers.get("authorization", "")
        repository = await run_in_threadpool(authorised_repository, service, f"{owner}/{repo}", authorization)
        if not _NAME.fullmatch(branch) or (run and not _NAME.fullmatch(run)):
            raise HTTPException(400, "Name the branch, as in ?branch=NAME&run=ID. Each can have 255 characters.")
        with TemporaryFile() as file:
            async for chunk in chunks_within(request, LOG_BYTES, "A log"):
                file.write(chunk)
            async with parsing:
                log = await run_in_threadpool(_parse, file, run)
                is_new = await run_in_threadpool(_add, service, repository, branch.removeprefix("refs/heads/"), log)
        note("log uploaded", repository=repository.repo.full_name, steps=len(log.steps), new=is_new)
        return {"steps": len(log.steps), "new": is_new}

    return router


def _parse(file: BufferedRandom, run: str) -> AgentLog:
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").hexdigest()
    file.seek(0)
    try:
        log = parse_log(file, "The upload", source="upload")
    except InputError as error:
        raise HTTPException(400, str(error)) from None
    return replace(log, name=f"run {run or log.run_id or digest[:12]}")


def _add(service: Service, repository: RepositoryRow, branch: str, log: AgentLog) -> bool:
    with service.database.reading() as session:
        kept = uploads_for(session, repository.id, branch)
    key, vocabulary = tag_key(service.credentials, repository), default_config().vocabulary
    added = additions([log], kept, key=key, vocabulary=vocabulary, repository_id=repository.id, branch=branch)
    if not added.rows:
        return False
    with service.database.writing.begin() as session:
        add(session, added)
        for pull in open_pulls_of(session, repository):
            on_branch = pull.known and pull.known.fork is None and pull.known.head_ref == branch
            if on_branch and lock_pull(session, pull.id):
                request_review_of_new_logs(session, pull)
    return True
