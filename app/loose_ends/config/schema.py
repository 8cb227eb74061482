"""JSON Schemas for editors, which pydantic writes from the types that the loader validates with."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from loose_ends.config.binding import adapter
from loose_ends.config.document import as_written
from loose_ends.config.packs import RULE_KEYS
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.core.settings import Settings

Schema = dict[str, Any]

_DIALECT = "http://json-schema.org/draft-07/schema#"  # the one that editors know best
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
    return {"$schema": _DIALECT, **schema, "title": "Loose Ends settings"}


def pack_schema() -> Schema:
    vocabulary, rule = _schema(Vocabulary), _schema(Rule)
    vocabulary["required"].remove("name")
    unless = {"anyOf": [{"const": "kept"}, rule["properties"]["unless"]]}
    spelled = {"if": rule["properties"]["when"], "unless": _one_or_many(unless)}
    properties = vocabulary["properties"] | rule["properties"] | spelled
    rule["properties"] = {key: properties[key] for key in RULE_KEYS}
    shared = {"$defs": vocabulary.pop("$defs", {}) | rule.pop("$defs", {})}
    return {"$schema": _DIALECT, "title": "Loose Ends rule or vocabulary", "anyOf": [rule, vocabulary], **shared}


def _schema(kind: type) -> Schema:
    return adapter(kind).json_schema(schema_generator=_AsPeopleWrite)


class _AsPeopleWrite(GenerateJsonSchema):
    """Admits the spellings that the loader admits, as an editor's YAML parser sees them."""

    def str_schema(self, _: core_schema.StringSchema) -> Schema:
        return {"type": ["string", "number", "boolean"]}  # the loader reads every scalar as text

    def literal_schema(self, schema: core_schema.LiteralSchema) -> Schema:
        return {"enum": [*schema["expected"], *([False] if "off" in schema["expected"] else [])]}

    def tuple_schema(self, schema: core_schema.TupleSchema) -> Schema:
        return _one_or_many(super().tuple_schema(schema)["items"])

    def dict_schema(self, schema: core_schema.DictSchema) -> Schema:
        return super().dict_schema(schema) | {"type": ["object", "null"]}

    def typed_dict_schema(self, schema: core_schema.TypedDictSchema) -> Schema:
        return super().typed_dict_schema(schema) | {"type": ["object", "null"]}

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> Schema:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def field_title_should_be_set(self, _: object) -> bool:
        return False

    def sort(self, value: Schema, _: str | None = None) -> Schema:
        return value


def _one_or_many(item: Schema) -> Schema:
    return {"anyOf": [{"type": ["array", "null"], "items": item}, item]}
