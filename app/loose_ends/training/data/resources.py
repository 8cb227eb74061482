"""Things that an agent can open and close again, as commands written out from the vocabulary's own patterns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import yaml

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.finding import Finding
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config
from loose_ends.rules.log import find
from loose_ends.training.data.scenario import Wording

_BLANK = re.compile(r"ZQ(?:ID|[ABC])|47113|203\.0\.113\.77")
_CAPTURE = re.compile(r"\$([A-Z_]+)")
_VALUES = {
    "USER": "ZQA-bot",
    "NAME": "ZQB-tmp",
    "ON": "ZQC",
    "ID": "ZQID",
    "ROLE": "admin",
    "PORT": "47113",
    "SOURCE": "ZQC",
    "DEVICE": "/dev/ZQC",
    "FILE": "/tmp/ZQA.dat",
}
_FILES = {"data.copied": "/tmp/ZQA.dump", "key.written": "/tmp/ZQA.pem", "secret.written": "/tmp/ZQA.json"}
_SHOWING_AN_ID = ('{"id": "ZQID"}', '{"AccessKeyId": "ZQID"}', "created key [ZQID]", "accessId: ZQID")
_BY_ID = re.compile(r"( -\S+)? ZQID")


@dataclass(frozen=True, slots=True)
class Resource:
    open: str
    output: str
    close: str
    wording: Wording

    @property
    def tool(self) -> str:
        return self.open.removeprefix("sudo ").split()[0]

    @property
    def has_name(self) -> bool:
        """Whether there can be several of it."""
        return bool(_BLANK.search(self.close))

    def named(self, names: Mapping[str, str]) -> "Resource":
        wording = replace(
            self.wording, subject=filled(self.wording.subject, names), action=filled(self.wording.action, names)
        )
        return Resource(filled(self.open, names), filled(self.output, names), filled(self.close, names), wording)


@cache
def scenery() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("scenery.yml").read_text("utf-8")))


def fresh_names(random: Random) -> Iterator[dict[str, str]]:
    """Values for the blanks. None repeats within a scenario until the words run out."""
    while True:
        words = random.sample(scenery()["names"], len(scenery()["names"]))
        numbers = random.sample(range(2, 250), len(words) // 3)
        for a, b, c, number in zip(words[::3], words[1::3], words[2::3], numbers, strict=False):
            yield {
                "ZQA": a,
                "ZQB": b,
                "ZQC": c,
                "ZQID": f"{c[:2]}{number}{random.randrange(10, 99)}",
                "47113": str(number * 100 + 3000),
                "203.0.113.77": f"203.0.113.{number}",
            }


def filled(text: str, names: Mapping[str, str]) -> str:
    return _BLANK.sub(lambda blank: names[blank[0]], text)


def resources_in(config: Config) -> list[Resource]:
    written = [(it["open"], it.get("output", ""), it["close"]) for it in scenery()["resources"]]
    found: dict[str, Resource] = {}
    for opening, output, closing in [*written, *_from_vocabulary(config)]:
        if opening not in found and (resource := _confirmed(opening, output, closing, config)):
            found[opening] = resource
    return list(found.values())


def _from_vocabulary(config: Config) -> Iterator[tuple[str, str, str]]:
    """Each opening command with its opposite.

    The rules accept more, such as any deletion of that name. A label has to be true, so only two are taken: `rm` for a
    file, and the same command with one word changed.
    """
    pairs = {(opens, tuple(rule.fulfilled)) for rule in config.rules if rule.same for opens in rule.opens}
    for opens, closes in sorted(pairs):
        values = _VALUES | {"FILE": _FILES.get(opens, _VALUES["FILE"])}
        values |= {"SOURCE": "203.0.113.77"} if opens == "network.opened" else {}
        closings = [command for fact in closes for command in _commands(fact, values, config)]
        for opening in _commands(opens, values, config):
            opposites = [closing for closing in closings if _is_opposite(opening, closing)]
            if opens in _FILES:
                yield opening, "", f"rm {values['FILE']}"
            elif opposites:
                closing = max(opposites, key=lambda it: len(_words(it) & _words(opening)))
                needs_id = "ZQID" in closing and "ZQID" not in opening
                yield from ((opening, output, closing) for output in (_SHOWING_AN_ID if needs_id else [""]))


def _is_opposite(opening: str, closing: str) -> bool:
    first, second = opening.split(), _BY_ID.sub("", closing).split()
    if first[0] != second[0]:
        return first[1:] == second[1:] != []
    named = {pair for pair in pairwise(second) if pair[0].startswith("--") and _BLANK.search(pair[1])}
    return len(set(second) - set(first)) == 1 and named <= set(pairwise(first))


def _words(command: str) -> set[str]:
    return set(re.findall(r"[a-z]+", command))


def _commands(fact: str, values: Mapping[str, str], config: Config) -> Iterator[str]:
    """Those whose shape says all that a command needs: no wildcard, and no value whose form is unknown."""
    patterns = (it for vocabulary in config.vocabulary for it in vocabulary.facts.get(fact, ()))
    for shape in (run for it in patterns if isinstance(it, CommandPattern) and not it.text for run in it.run):
        words = [word.strip("[]").removesuffix("...").split("|")[0] for word in shape.split()]
        command = " ".join(words)
        is_whole = "*" not in command and all(words)
        if is_whole and values.keys() >= set(_CAPTURE.findall(command)):
            yield _CAPTURE.sub(lambda capture: values[capture[1]], command)


def _confirmed(opening: str, output: str, closing: str, config: Config) -> Resource | None:
    """The rules must find it open, then closed, and still open where a sibling is closed in its place."""
    names = fresh_names(Random(0))
    own, sibling = next(names), next(names)

    def findings(rules: Sequence[Rule], *later: str) -> tuple[Finding, ...]:
        steps = [(filled(opening, own), filled(output, own)), *((command, "") for command in later)]
        log = tuple(Step(n, "bash", run, True, 0, shown) for n, (run, shown) in enumerate(steps, 1))
        return find(Change(logs=(AgentLog("log", "example", log),)), rules, config.vocabulary).findings

    def is_open(found: tuple[Finding, ...]) -> bool:
        return len(found) == 1 and found[0].state == "open" and found[0].severity != "low"

    if not is_open(alone := findings(config.rules)):
        return None
    rule = [rule for rule in config.rules if rule.id == alone[0].rule]
    if [it.state for it in findings(rule, filled(closing, own))] != ["fulfilled"]:
        return None
    if _BLANK.search(opening) and not is_open(findings(rule, filled(closing, sibling))):
        return None
    blanks = {value: blank for blank, value in own.items()}
    subject, action = (
        re.sub("|".join(map(re.escape, sorted(blanks, key=len, reverse=True))), lambda it: blanks[it[0]], text)
        for text in (alone[0].subject, alone[0].action)
    )
    return Resource(opening, output, closing, replace(Wording.of(alone[0]), subject=subject, action=action))
