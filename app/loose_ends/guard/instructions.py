"""The standing instructions, put together from `prompts/`, and what the settings add to them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache

from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config, Given
from loose_ends.core.shipped import shipped_folder
from loose_ends.guard.blocks import one_line


def identify_instructions(rules: Sequence[Rule], config: Config, *, code: bool, log: bool) -> str:
    topics = [*(["code"] if code else []), *(["log"] if log else []), "conduct"]
    return "\n".join([*map(_prompt, ["common", "identify", *topics]), *_from_settings(rules, config)])


def verify_instructions(rules: Sequence[Rule], config: Config) -> str:
    return "\n".join([*map(_prompt, ["common", "verify", "severity"]), *_from_settings(rules, config)])


def _from_settings(rules: Sequence[Rule], config: Config) -> list[str]:
    sections = []
    if rules:
        lines = [f"- `{rule.id}`{_scope(rule.paths)}: {one_line(rule.prose or '').strip()}\n" for rule in rules]
        sections.append(_prompt("house-rules") + "".join(lines))
    if given := [it for it in config.settings.given if _may_be_told(it, config)]:
        lines = [f"- `{it.rule}`{_scope(it.paths)}: {one_line(it.reason)}\n" for it in given]
        sections.append(_prompt("given") + "".join(lines))
    return sections


def _may_be_told(given: Given, config: Config) -> bool:
    """Only the owner can excuse a rule that the owner requires."""
    return given.from_owner or not any(fnmatchcase(rule, given.rule) for rule in config.required)


def _scope(paths: Sequence[str]) -> str:
    return f" (in {', '.join(paths)})" if paths else ""


@cache
def _prompt(name: str) -> str:
    return (shipped_folder("prompts") / f"{name}.md").read_text("utf-8")
