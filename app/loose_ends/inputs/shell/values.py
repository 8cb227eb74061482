"""Stand-ins for values that a script computes and its text does not give, and what the log reveals of them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

# An unknown value may be anything. A new one (a temporary file, a process id) differs from every other new one.
# The marks mean nothing to a shell, so a stand-in survives being parsed again inside `ssh host "…"`.
Sort = Literal["unknown", "new"]
_MARKS: dict[Sort, str] = {"unknown": "‹›", "new": "⟪⟫"}
STAND_IN = re.compile(r"[‹⟪]([^\s‹›⟪⟫·]+)(?:·\d+)?[›⟫]")
_NAME = re.compile(r"[\w.@-]{2,}")
_LINEAGE_LIMIT = 200


def is_known(value: str) -> bool:
    return "‹" not in value and "⟪" not in value


def is_new(value: str) -> bool:
    return "⟪" in value


def from_environment(name: str) -> str:
    return f"‹{re.sub(r'[^0-9A-Za-z_]', '_', name)}›" if name else ""


def readable(value: str) -> str:
    """With each stand-in spelt as the script spelt it."""
    if temporary := re.search(r"⟪([^!][^·]*)·\d+⟫", value):
        return f"{readable(value.replace(temporary[0], 'XXXXXX'))} ({_spelling(temporary[1])})"
    return STAND_IN.sub(lambda mark: _spelling(mark[1]), value)


def may_be_several(value: str) -> bool:
    """A `$(…)` or a pipe, unlike a variable, often gives a list."""
    return "…·" in value


def _spelling(name: str) -> str:
    return f"$({name[:-1]} …)" if name.endswith("…") else f"${name}"


def names_in(text: str) -> set[str]:
    """The variables, file names and ids that a text mentions."""
    return set(_NAME.findall(text)) | {f"${name}" for name in re.findall(r"\$\{?(\w+|!)", text)}


class Values:
    def __init__(self) -> None:
        self._made: Counter[str] = Counter()
        self._lineage: dict[str, frozenset[str]] = {}
        self._revealed: dict[str, str] = {}
        self._shapes: dict[str, str] = {}
        self._taken: set[str] = set()

    def make(self, name: str, sort: Sort, *, lineage: frozenset[str] = frozenset(), shape: str = "") -> str:
        """`shape` is a regular expression whose group finds the value in a step's output."""
        name = re.sub(r"[^\w!…]", "_", name) or "_"
        self._made[name] += 1
        marks = _MARKS[sort]
        stand_in = f"{marks[0]}{name}·{self._made[name]}{marks[1]}"
        self._lineage[stand_in] = lineage if len(lineage) <= _LINEAGE_LIMIT else frozenset()
        if shape:
            self._shapes[stand_in] = shape
        return stand_in

    def lineage(self, texts: Iterable[str]) -> frozenset[str]:
        """The names that these texts mention, and those that their stand-ins were computed from."""
        text = " ".join(texts)
        stand_ins = [mark[0] for mark in STAND_IN.finditer(text)]
        inherited = (self._lineage.get(stand_in, ()) for stand_in in stand_ins)
        return frozenset(_NAME.findall(STAND_IN.sub(" ", text))).union(stand_ins, *inherited)

    def learn_from_shapes(self, texts: Iterable[str], output: str) -> None:
        """Looks in a step's output for the new values that its commands used."""
        for mark in STAND_IN.finditer(" ".join(texts)):
            if shape := self._shapes.get(mark[0]):
                seen = (found[1] for found in re.finditer(shape, output, re.MULTILINE))
                if value := next((value for value in seen if value not in self._taken), None):
                    self._reveal(mark[0], value)

    def learn_from_echo(self, printed: str, lines: list[str]) -> None:
        """`echo "pid $P"` shows the value of P on one of these lines."""
        pieces = re.split(f"({STAND_IN.pattern})", self.filled(printed).strip())
        texts, stand_ins = pieces[::3], pieces[1::3]
        if not 0 < len(stand_ins) <= 4 or not all(" " in text for text in texts[1:-1]):
            return
        shapes = (r"(\d+)" if stand_in.startswith("⟪!") else r"(\S+)" for stand_in in stand_ins)
        shape = "".join(re.escape(text) + shape for text, shape in zip(texts, [*shapes, ""], strict=True))
        rows = (found.groups() for line in lines if (found := re.fullmatch(shape, line[:300].strip())))
        fresh = next((row for row in rows if not self._taken.issuperset(row)), ())
        for stand_in, value in zip(stand_ins, fresh, strict=False):
            self._reveal(stand_in, value)

    def filled(self, text: str) -> str:
        return text if is_known(text) else STAND_IN.sub(lambda mark: self._revealed.get(mark[0], mark[0]), text)

    def _reveal(self, stand_in: str, value: str) -> None:
        self._revealed[stand_in] = value
        self._shapes.pop(stand_in, None)
        self._taken.add(value)
