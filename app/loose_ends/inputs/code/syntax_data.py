"""The outline of a YAML or HCL file: every entry is a binding, named by its whole path of keys."""

from ast_grep_py import SgNode

from loose_ends.inputs.code.nodes import find_kinds, parts_of, span_of
from loose_ends.inputs.code.outline import Binding, Definition, Outline, Span

_ENTRIES = {
    "yaml": ("block_mapping_pair", "flow_pair", "block_sequence_item"),
    "hcl": ("block", "attribute", "object_elem"),
}


def data_outline(root: SgNode, grammar: str) -> Outline:
    """What a function is to code, a top-level block is to HCL and a second-level entry (a job, a service) to YAML."""
    bindings: list[Binding] = []
    definitions = [Definition(span_of(node), "statement", "", 0) for node in parts_of(root) if grammar == "yaml"]
    parents: list[Binding] = []
    for node in find_kinds(root, _ENTRIES[grammar]):
        span = span_of(node)
        while parents and not parents[-1].span.holds(span):
            parents.pop()
        key, value = _key_and_value(node, span)
        binding = Binding(span, f"{parents[-1].name}.{key}" if parents else key, value)
        if len(parents) == (1 if grammar == "yaml" else 0):
            definitions.append(Definition(span, "function", binding.name, value.start))
        bindings.append(binding)
        parents.append(binding)
    comments = tuple(map(span_of, root.find_all(kind="comment")))
    return Outline(comments=comments, bindings=tuple(bindings), definitions=tuple(definitions))


def _key_and_value(node: SgNode, span: Span) -> tuple[str, Span]:
    parts = parts_of(node)
    if node.kind() == "block":
        labels = [part for part in parts if part.kind() in ("identifier", "string_lit")]
        return ".".join(map(_key, labels)), Span(span_of(labels[-1]).end if labels else span.start, span.end)
    if node.kind() == "block_sequence_item":
        return "-", span_of(parts[-1]) if parts else span
    return _key(parts[0]) if parts else "", span_of(parts[-1]) if parts[1:] else Span(span.end, span.end)


def _key(node: SgNode) -> str:
    return "".join(node.text().strip("\"'").split())
