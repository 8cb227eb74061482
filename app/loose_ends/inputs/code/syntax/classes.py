"""Languages that keep each class in a file of its name, where it is found without an import."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Call, Import, Span
from loose_ends.inputs.code.syntax.nodes import span_of
from loose_ends.inputs.code.syntax.program import Program

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules


class ClassPerFile(Program):
    """A module is a class's name, with dots between it and as much of its namespace as is known."""

    autoloads = True

    def stems(self, name: str) -> Sequence[str]:
        """What the file that holds a class's code may be called, likeliest first."""
        return (name,)

    def resolve(self, importer: str, module: str, modules: Modules) -> Sequence[str]:
        *namespace, name = module.split(".")
        suffix = next(iter(self.suffixes))
        # The first part of a namespace is seldom a folder's name. A class of a library has none of the rest.
        folders = namespace[1:] if namespace else []
        endings = (posixpath.join(*folders, stem + suffix) for stem in self.stems(name) if name[:1].isupper())
        return next(filter(None, (modules.ending_in(ending, importer) for ending in endings)), ())

    def named_modules(self, text: str) -> set[str]:
        return set(re.findall(r"\b[A-Z]\w+", text))

    def typed(self, declared: Iterable[tuple[SgNode, str, str]]) -> Iterator[Import]:
        """A variable that has one type throughout the file stands for that class. Each has a place, name and type."""
        types: dict[str, dict[str, int]] = defaultdict(dict)
        for node, variable, module in declared:
            types[variable].setdefault(module, span_of(node).start)
        for variable, found in types.items():
            (module, start), *others = found.items()
            if not others and (name := module.rpartition(".")[2])[:1].isupper():
                for alias in (variable, f"this.{variable}"):
                    yield Import(Span(start, start), module, alias, name)

    def whole_chain(self, call: Call, node: SgNode) -> Call:
        """A registration takes in the calls that are chained to it, which say what runs before it."""
        chained = (*self.calls, *self.members)
        while (parent := node.parent()) and parent.kind() in chained and span_of(parent).start == call.span.start:
            node = parent
        return call._replace(span=span_of(node))
