"""JSON Schemas for editors, from the same annotations that the loader follows."""

from collections.abc import Mapping
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from loose_ends.config.binding import is_record, is_union, needed_keys, written_fields
from loose_ends.config.origins import as_written
from loose_ends.config.pack import RULE_KEYS
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.core.settings import Settings

Schema = dict[str, Any]

_DIALECT = "http://json-schema.org/draft-07/schema#"  # the one that editors know best
_SCALARS: dict[Any, Schema] = {
    str: {"type": ["string", "number", "boolean"]},  # the loader reads every scalar as text
    int: {"type": "integer"},
    bool: {"type": "boolean"},
    NoneType: {"type": "null"},
}
_MEANINGS = {
    "mode": "enforce blocks; advise never does; shadow only records, for a trial.",
    "review": "Whose pull requests the rules read.",
    "guard": "Whose pull requests go to the guard model.",
    "fail_on": "The least severity that blocks.",
    "block": "The kinds of finding that block.",
    "on_incomplete": "Whether a review that could not read everything blocks.",
    "require_log": "Whether a review without the agent's log is incomplete.",
    "quote_logs": "Where lines of a log may be shown on the pull request.",
    "comments": "Which comments are posted beside the check run.",
    "waivers": "Who may waive, defer or confirm a finding.",
    "due": "The days after a merge by which something owed is late.",
    "agents": "More signs that a pull request is an agent's.",
    "packs": "The rule packs in use: default, ./a/folder or owner/name@ref.",
    "rules": "Switches a rule off, puts it on trial or sets its severity, by id or wildcard.",
    "given": "What is handled elsewhere. Matching findings are waived, visibly.",
    "context": "Files of the base branch that tell the guard what the project trusts, and what is public on purpose.",
    "ignore": "Paths that are not reviewed, written as in .gitignore.",
    "locked": "Owner only: keys that a repository cannot set.",
    "required": "Owner only: packs or rules that run and block whatever a repository sets.",
}


def settings_schema() -> Schema:
    schema, defaults = _schema(Settings), as_written(Settings())
    for key, entry in schema["properties"].items():
        entry.update(description=_MEANINGS[key], default=defaults[key])
    return {"$schema": _DIALECT, "title": "Loose Ends settings", **schema}


def pack_schema() -> Schema:
    vocabulary, rule = _schema(Vocabulary), _schema(Rule)
    vocabulary["required"].remove("name")
    unless = {"anyOf": [{"const": "kept"}, rule["properties"]["unless"]]}
    spelled = {"if": rule["properties"]["when"], "unless": _one_or_many(unless)}
    properties = vocabulary["properties"] | rule["properties"] | spelled
    rule["properties"] = {key: properties[key] for key in RULE_KEYS}
    return {"$schema": _DIALECT, "title": "Loose Ends rule or vocabulary", "anyOf": [rule, vocabulary]}


def _schema(kind: Any) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)
    if is_record(kind):
        return {
            "type": ["object", "null"],
            "properties": {key: _schema(member) for key, (_, member) in written_fields(kind).items()},
            "required": list(needed_keys(kind)),
            "additionalProperties": False,
        }
    if is_union(kind):
        return {"anyOf": [_schema(member) for member in arguments]}
    if origin is Literal:
        return {"enum": [*arguments, *([False] if "off" in arguments else [])]}
    if origin in (tuple, frozenset):
        return _one_or_many(_schema(arguments[0]))
    if origin in (Mapping, dict):
        return {"type": ["object", "null"], "additionalProperties": _schema(arguments[1])}
    return dict(_SCALARS[kind])


def _one_or_many(item: Schema) -> Schema:
    return {"anyOf": [{"type": ["array", "null"], "items": item}, item]}
