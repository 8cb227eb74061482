"""Writing the training examples and the test cases. Of what is written, only a digest is kept in memory."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from rich.console import Console
from rich.progress import track

from loose_ends.config import default_config
from loose_ends.core.errors import InputError
from loose_ends.core.finding import Finding
from loose_ends.core.settings import Config
from loose_ends.evaluation.cases import Case, Expected
from loose_ends.evaluation.running import without_rules
from loose_ends.guard import Guard
from loose_ends.training.data.composing import Stock, compose, stocks
from loose_ends.training.data.oracle import Exchange, exchanges_of, for_examples
from loose_ends.training.data.teacher import Teacher, called_wrong
from loose_ends.training.recipe import Recipe

_IN_VAIN = 2000  # draws in a row that bring nothing new, after which the parts are taken to be used up


@dataclass(frozen=True, slots=True)
class Lessons:
    """What a teacher is asked for."""

    guard: Guard
    scenarios: int = 0
    repositories: tuple[Path, ...] = ()
    commits: int = 0  # of each
    without_wrong: bool = False


def write_data(recipe: Recipe, lessons: Lessons | None) -> dict[str, Any]:
    """Returns the summary, which is also written. The earlier data stays until the new is whole."""
    config = default_config()
    if unknown := set(recipe.data.held_out_kinds) - {rule.id for rule in config.rules}:
        raise InputError(f"data.held_out_kinds: there is no rule {min(unknown)}. See `loose-ends rules list`.")
    try:
        recipe.train_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {recipe.folder}: {error.strerror}.") from error
    for_training, for_test = stocks(config, recipe.data)
    if not (for_training.resources or for_training.code):
        raise InputError("Everything is held out, so nothing is left to train on.")
    asked = for_examples(without_rules(config))
    cases = list(islice(_cases(for_test, recipe, asked), recipe.data.test_cases))
    if not cases:
        raise InputError("Nothing is held out for the test. Name some data.held_out_tools or data.held_out_kinds.")
    teacher = lessons and Teacher(lessons.guard, recipe, without_rules(config))
    sources = _taught(teacher, lessons, config) if teacher and lessons else {}
    sources["composed"] = _composed(for_training, recipe, asked, config)
    unfinished, counts = recipe.train_file.with_suffix(".part"), Counter[str]()
    errors, total = Console(stderr=True), recipe.data.examples
    with unfinished.open("w", encoding="utf-8") as file:
        lines = islice(_distinct(sources), total)
        for source, line in track(lines, "Making examples", total, console=errors, disable=not errors.is_terminal):
            file.write(line)
            counts[source] += 1
    summary = {
        "profile": recipe.profile,
        "seed": recipe.seed,
        "examples": dict(counts),
        "teacher": lessons and lessons.guard.model,
        "left_out": dict(teacher.left_out) if teacher else {},
        "test_cases": len(cases),
        "training_families": for_training.families,
        "test_families": for_test.families,
    }
    recipe.test_file.write_text("".join(it.model_dump_json(exclude_none=True) + "\n" for it in cases), "utf-8")
    recipe.summary_file.write_text(json.dumps(summary, indent=2) + "\n", "utf-8")
    unfinished.replace(recipe.train_file)
    return summary


def _taught(teacher: Teacher, lessons: Lessons, config: Config) -> dict[str, Iterable[Exchange]]:
    wrong = called_wrong() if lessons.without_wrong else set()
    return {
        "history": (
            it for path in lessons.repositories for it in teacher.history(path, lessons.commits, wrong, config)
        ),
        "written": teacher.scenarios(lessons.scenarios, config),
    }


def _composed(stock: Stock, recipe: Recipe, alone: Config, with_rules: Config) -> Iterator[Exchange]:
    """The full profile tells the model what the rules found, so it has to meet that too. Running them is slow."""
    random = Random(f"train {recipe.seed}")
    for scenario in compose(stock, recipe.data, random):
        beside_rules = recipe.profile == "full" and random.random() < recipe.data.rules_share
        exchanges, _ = exchanges_of(scenario, recipe, with_rules if beside_rules else alone) or ([], [])
        # Several questions are asked at once, and are answered in any order.
        for exchange in sorted(exchanges, key=lambda it: (it.verifies, it.question.material)):
            if random.random() < (recipe.data.verify_share if exchange.verifies else recipe.data.identify_share):
                yield exchange


def _distinct(sources: dict[str, Iterable[Exchange]]) -> Iterator[tuple[str, str]]:
    seen: set[bytes] = set()
    for source, exchanges in sources.items():
        repeats = 0
        for exchange in exchanges:
            key = hashlib.blake2b(exchange.question.material.encode(), digest_size=8).digest()
            repeats = repeats + 1 if key in seen else 0
            if repeats == 0:
                seen.add(key)
                yield source, exchange.as_line()
            elif repeats > _IN_VAIN:
                break


def _cases(stock: Stock, recipe: Recipe, config: Config) -> Iterator[Case]:
    seen: set[str] = set()
    for scenario in islice(
        compose(stock, recipe.data, Random(f"test {recipe.seed}")), recipe.data.test_cases + _IN_VAIN
    ):
        reviewed = exchanges_of(scenario, recipe, config)
        if reviewed and (material := reviewed[0][0].question.material) not in seen:
            seen.add(material)
            rule = next((label.wording.rule for label in scenario.labels), "clean").rpartition("/")[2]
            yield scenario.as_case(f"{rule}-{len(seen)}", tuple(map(_expected, reviewed[1])))


def _expected(finding: Finding) -> Expected:
    """In a log, only a finding that quotes the very command counts."""
    origin = finding.created_by
    place = {"file": origin.path, "cwe": finding.cwe} if origin.path else {"subject": (origin.quote,)}
    return Expected.model_validate({"kind": finding.kind, "action": finding.action, **place})
