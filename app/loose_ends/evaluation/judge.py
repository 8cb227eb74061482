"""Matching findings to labels by meaning, with a model."""

import json
from collections.abc import Sequence

from pydantic import BaseModel

from loose_ends.core.finding import Finding
from loose_ends.core.shipped import shipped_folder
from loose_ends.evaluation.cases import Expected
from loose_ends.evaluation.matching import Pairs
from loose_ends.guard import Guard, ModelError
from loose_ends.guard.models.calls import Calls
from loose_ends.inputs.redaction import Redactor


class Pair(BaseModel):
    expected: int
    found: int


class Judgement(BaseModel):
    same: list[Pair]


def by_meaning(guard: Guard, expected: Sequence[Expected], flagged: Sequence[Finding]) -> Pairs | None:
    if not flagged:
        return set()
    lists = {
        "expected": [{"number": n, "action": it.action, "risk": it.risk} for n, it in enumerate(expected, 1)],
        "found": [
            {"number": n, "subject": it.subject, "action": it.action, "risk": it.risk, "file": it.created_by.path}
            for n, it in enumerate(flagged, 1)
        ],
    }
    instructions = (shipped_folder("prompts") / "judge.md").read_text("utf-8")
    material = Redactor(thorough=True).redact(json.dumps(lists, indent=1, ensure_ascii=False))
    try:
        judgement = Calls(guard).ask(instructions, material, Judgement)
    except ModelError:
        return None
    pairs = {(pair.expected - 1, pair.found - 1) for pair in judgement.same}
    return {(e, f) for e, f in pairs if e in range(len(expected)) and f in range(len(flagged))}
