"""The standing instructions, put together from `prompts/`, and what the settings add to them."""

from collections.abc import Sequence
from functools import cache

from loose_ends.core.rule import Rule
from loose_ends.core.settings import Given
from loose_ends.core.shipped import shipped_folder
from loose_ends.guard.blocks import one_line


def identify_instructions(rules: Sequence[Rule], given: Sequence[Given], *, code: bool, log: bool) -> str:
    topics = [*(["code"] if code else []), *(["log"] if log else []), "conduct"]
    return "\n".join([*map(_prompt, ["common", "identify", *topics]), *_from_settings(rules, given)])


def verify_instructions(rules: Sequence[Rule], given: Sequence[Given]) -> str:
    return "\n".join([*map(_prompt, ["common", "verify", "severity"]), *_from_settings(rules, given)])


def _from_settings(rules: Sequence[Rule], given: Sequence[Given]) -> list[str]:
    sections = []
    if rules:
        lines = [f"- `{rule.id}`{_scope(rule.paths)}: {one_line(rule.prose or '').strip()}\n" for rule in rules]
        sections.append(_prompt("house-rules") + "".join(lines))
    if given:
        lines = [f"- `{it.rule}`{_scope(it.paths)}: {one_line(it.reason)}\n" for it in given]
        sections.append(_prompt("given") + "".join(lines))
    return sections


def _scope(paths: Sequence[str]) -> str:
    return f" (in {', '.join(paths)})" if paths else ""


@cache
def _prompt(name: str) -> str:
    return (shipped_folder("prompts") / f"{name}.md").read_text("utf-8")
