"""From text to an outline. This runs in the child process."""

import re
from collections.abc import Iterator

from ast_grep_py import Pattern, SgNode, SgRoot

from loose_ends.inputs.code.nodes import span_of
from loose_ends.inputs.code.outline import Found, Outline, Span
from loose_ends.inputs.code.syntax_data import data_outline
from loose_ends.inputs.code.syntax_program import program_outline

Job = tuple[str, str, tuple[str, ...]]  # a grammar, a file's text, and the ast-grep patterns to look for in it

_METAVARIABLE = re.compile(r"\$+([A-Z_][A-Z0-9_]*)?")


def parse(job: Job) -> Outline:
    grammar, text, patterns = job
    root = SgRoot(text, grammar).root()
    outline = data_outline(root, grammar) if grammar in ("yaml", "hcl") else program_outline(root, grammar)
    found = tuple((pattern, match) for pattern in patterns for match in _find(root, grammar, pattern))
    return outline._replace(found=found)


def is_pattern(job: tuple[str, str]) -> bool:
    grammar, pattern = job
    try:
        _search(SgRoot("", grammar).root(), grammar, pattern)
    except RuntimeError:
        return False
    return True


def _find(root: SgNode, grammar: str, pattern: str) -> Iterator[Found]:
    try:
        nodes = _search(root, grammar, pattern)
    except RuntimeError:  # a pattern for several languages need not be valid in each
        return
    names = {name for name in _METAVARIABLE.findall(pattern) if name}
    for node in nodes:
        captures = {}
        for name in names:
            if parts := [one] if (one := node.get_match(name)) else node.get_multiple_matches(name):
                captures[name] = Span(span_of(parts[0]).start, span_of(parts[-1]).end)
        yield Found(span_of(node), captures)


def _search(root: SgNode, grammar: str, pattern: str) -> list[SgNode]:
    if grammar == "go" and pattern.endswith(")"):
        # On its own, Go reads `a.b(c)` as the conversion of c to a type.
        return root.find_all(pattern=_part_of(f"func _() {{ {pattern} }}", "call_expression"))
    if grammar in ("tsx", "typescript") and pattern.startswith("@"):
        return root.find_all(pattern=_part_of(f"{pattern} class A {{}}", "decorator"))
    return root.find_all(pattern=pattern)


def _part_of(context: str, kind: str) -> Pattern:
    return {"context": context, "selector": kind, "strictness": "smart"}
