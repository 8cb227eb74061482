"""A shell script as plain data, which can cross from the parser's process to ours."""

from collections.abc import Iterator
from typing import Literal

from loose_ends.core.frozen import frozen

Joint = Literal[";", "&&", "||", "|"]


@frozen
class Text:
    text: str
    quoted: bool = False


@frozen
class Variable:
    name: str
    quoted: bool = False
    default: "Word" = ()
    trim: str = ""  # as in `${NAME%.*}`


@frozen
class Substitution:
    script: "Script"
    quoted: bool = False


Word = tuple[Text | Variable | Substitution, ...]


@frozen
class Call:
    source: str
    words: tuple[Word, ...] = ()
    assignments: tuple[tuple[str, Word], ...] = ()


@frozen
class Group:
    script: "Script"
    subshell: bool = False


@frozen
class Loop:
    script: "Script"
    variable: str
    values: tuple[Word, ...]


@frozen
class Function:
    script: "Script"
    name: str


@frozen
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
