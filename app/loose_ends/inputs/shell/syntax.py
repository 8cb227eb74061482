"""A shell script as plain data, which can cross from the parser's process to ours."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Joint = Literal[";", "&&", "||", "|"]


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    quoted: bool = False
    default: "Word" = ()


@dataclass(frozen=True, slots=True)
class Substitution:
    script: "Script"
    quoted: bool = False


Word = tuple[Text | Variable | Substitution, ...]


@dataclass(frozen=True, slots=True)
class Call:
    source: str
    words: tuple[Word, ...] = ()
    assignments: tuple[tuple[str, Word], ...] = ()


@dataclass(frozen=True, slots=True)
class Group:
    script: "Script"
    subshell: bool = False


@dataclass(frozen=True, slots=True)
class Loop:
    script: "Script"
    variable: str
    values: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Function:
    script: "Script"
    name: str


@dataclass(frozen=True, slots=True)
class Statement:
    body: Call | Group | Loop | Function
    joint: Joint = ";"  # to the statement before
    background: bool = False
    writes: tuple[Word, ...] = ()
    appends: bool = False
    reads: Word = ()  # `< file`
    stdin: Word = ()  # a here-document or here-string


Script = tuple[Statement, ...]


def pipelines(script: Script) -> Iterator[list[Statement]]:
    pipeline: list[Statement] = []
    for statement in script:
        if pipeline and statement.joint != "|":
            yield pipeline
            pipeline = []
        pipeline.append(statement)
    if pipeline:
        yield pipeline
