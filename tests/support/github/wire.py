"""Requests, replies and the checks that GitHub makes on them."""

import json
from dataclasses import dataclass, field

from githubkit_schemas.latest import models
from pydantic import BaseModel, ValidationError

ROUTES = []


def route(method, pattern):
    """Registers `handler(request, *groups)`, which returns a JSON value, `(status, value)` or a Raw."""

    def register(handler):
        ROUTES.append((method, pattern, handler))
        return handler

    return register


REPO = r"/repos/[^/]+/[^/]+"


class Failure(Exception):
    def __init__(self, status, message):
        self.status, self.message = status, message


@dataclass
class Raw:
    status: int
    body: bytes = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    github: object
    method: str
    path: str
    query: dict
    headers: object
    body: bytes
    caller: object = None  # a Token, "app", or None
    repo: object = None

    @property
    def json(self):
        return json.loads(self.body or b"{}")

    def checked(self, model_name):
        """The body, once githubkit's request model has accepted it and knows each of its keys."""
        try:
            parsed = getattr(models, model_name).model_validate_json(self.body)
        except ValidationError as error:
            raise Failure(422, f"Invalid request. {error}") from error
        _refuse_unknown_keys(parsed, self.json)
        return self.json

    def page(self, items):
        size = min(int(self.query.get("per_page", 30)), 100)
        start = (int(self.query.get("page", 1)) - 1) * size
        return list(items)[start : start + size]


def require(condition, message):
    if not condition:
        raise Failure(422, message)


def found(value):
    if value is None:
        raise Failure(404, "Not Found")
    return value


def _refuse_unknown_keys(parsed, sent):
    if isinstance(parsed, list):
        for item, sent_item in zip(parsed, sent, strict=True):
            _refuse_unknown_keys(item, sent_item)
    elif isinstance(parsed, BaseModel):
        for key, value in sent.items():
            require(key in type(parsed).model_fields and value is not None, f"{key} is not a permitted value")
            _refuse_unknown_keys(getattr(parsed, key), value)
