"""Chains of calls in a short program of any language, such as `User::find(1)->createToken("ci")`, as commands.

The languages that agents write one-liners in agree on names, dots, brackets and quotes, so no parser is needed.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from loose_ends.inputs.shell.command import CALL

_TOKEN = re.compile(
    r"""(?P<comment>(?<![^\s;])(?:\#|//)\ .*)|%[qQw]?\((?P<quoted>[^()]*)\)|'(?P<single>(?:\\.|[^'\\]){0,1000})'"""
    r"""|"(?P<double>(?:\\.|[^"\\]){0,1000})"|`(?P<template>[^`]*)`|(?P<number>\d+|[‹⟪][^›⟫]{0,80}[›⟫])"""
    r"""|(?P<name>\$?[A-Za-z_]\w*)!?|(?P<dot>\s{0,40}(?:\??\.|->|::))|(?P<mark>=>|[=!<>]=+|[()\[\]{}=:,;\n])"""
)
_VERB = re.compile(
    r"(?:get-or-|first-or-|find-or-)?(create|issue|mint|generate|add|insert|assign|grant|invite"
    r"|delete|del|destroy|remove|revoke|expire|disable|deactivate|suspend|enable|activate|rotate|regenerate|reset"
    r"|update|set|purge|clear|flush|invalidate)(?:-(?:all|many|one|by|columns?|attributes?))?(?:-(.+))?"
)
_FILLER = re.compile(r"objects|query|where.*|filter.*|find.*|get|first.*|last|all|each|new|require|from-.*|active")
_LITERALS = {"true": "true", "false": "false", "nil": "null", "null": "null", "none": "null"}
_SAVES = re.compile(r"write-?file(-sync)?|file-put-contents|write-(text|bytes)|to-(csv|json|parquet|excel)")
_RUNS = re.compile(r"exec(-sync)?|system|shell-exec")
_STATEMENT = re.compile(r"\s*(alter|copy|create|delete|drop|grant|insert|revoke|set|truncate|update)\s", re.I)
_DEPTH_LIMIT = 20


@dataclass(slots=True)
class _Link:
    """One name of a chain, with what its brackets hold."""

    name: str
    called: bool = False
    values: list[str] = field(default_factory=list)
    named: dict[str, str] = field(default_factory=dict)


def kebab(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", "-", name).lower()


def chains_as_script(program: str, *, local: bool, reaches_out: bool = True) -> str:
    """`local` marks each call as one on a developer's own data. `reaches_out` adds requests, SQL and shell commands."""
    reader = _Reader(program)
    reader.read(_Link(""), 0)
    lines, marks = [], ["--local"] if local else []
    for chain in reader.chains:
        if path := _saved_to(chain):
            lines.append(f"{shlex.join([CALL, 'save', program[:2000], *marks])} > {shlex.quote(path)}")
        elif line := _outside(chain):
            lines += [line] if reaches_out else []
        elif words := _deed(chain):
            lines.append(shlex.join([CALL, *words, *marks]))
    return "\n".join(lines)


class _Reader:
    def __init__(self, program: str) -> None:
        self.chains: list[list[_Link]] = []  # each as far as a call, in the order in which they run
        self._tokens = list(_tokens(program))[::-1]
        self._variables: dict[str, list[_Link]] = {}
        self._constants: dict[str, str] = {}

    def read(self, into: _Link, depth: int) -> None:
        """Up to the bracket that closes `into`, whose values it collects."""
        key = ""
        while self._tokens:
            kind, text = self._tokens.pop()
            if kind == "mark":
                if text in ")]}" and depth:
                    return
                if text in "([{" and depth < _DEPTH_LIMIT:
                    self.read(into, depth + 1)
                key = "" if text in ",;\n" else key
            elif kind != "dot" and self._next() in ("=", ":", "=>"):
                key = text
                self._tokens.pop()
            elif kind == "value" or text.lower() in _LITERALS or text in self._constants:
                value = text if kind == "value" else _LITERALS.get(text.lower()) or self._constants[text]
                self._note(into, key, value, depth)
                key = ""
            elif kind == "name":
                chain = self._chain(text, depth)
                if key and not depth:
                    self._variables[key] = chain
                elif key in ("body", "json", "data"):
                    into.named = chain[-1].named | into.named
                elif key or not into.values:
                    self._note(into, key, next(_values(chain), "‹value›"), depth)
                key = ""

    def _note(self, into: _Link, key: str, value: str, depth: int) -> None:
        if key and not depth:
            self._constants[key] = value
        elif key:
            into.named.setdefault(kebab(key), value)
        else:
            into.values.append(value)

    def _next(self) -> str:
        kind, text = self._tokens[-1] if self._tokens else ("", "")
        return "." if kind == "dot" else text if kind == "mark" else ""

    def _chain(self, first: str, depth: int) -> list[_Link]:
        chain = [*self._variables.get(first, [_Link(kebab(first))])[-20:]]
        while True:
            last = chain[-1]
            if self._next() == "(" and depth < _DEPTH_LIMIT:
                self._tokens.pop()
                last.called = True
                self.read(last, depth + 1)
                self.chains.append(chain[-20:])
            elif self._next() == "=" and len(chain) > 1 and self._tokens[1:]:  # `user.admin = true`
                value = self._tokens[-2][1]
                self.chains.append([*chain[-20:-1], _Link("update", named={last.name: value.lower()})])
                return chain
            elif len(chain) > 1 and _VERB.fullmatch(last.name) and first != last.name and self._next() != ".":
                self.chains.append(chain[-20:])  # Ruby needs no brackets
            if self._next() != "." or len(self._tokens) < 2 or self._tokens[-2][0] != "name":
                return chain
            self._tokens.pop()
            chain.append(_Link(kebab(self._tokens.pop()[1])))


def _tokens(program: str) -> Iterator[tuple[str, str]]:
    for found in _TOKEN.finditer(program):
        kind = found.lastgroup or ""
        if kind in ("name", "dot", "mark"):
            yield kind, found[kind].lstrip("$")
        elif kind != "comment":
            yield "value", re.sub(r"[$#]\{[^}]*\}", "‹value›", found[kind])


def _values(chain: Sequence[_Link]) -> Iterator[str]:
    """`where("name", "x")` gives the value last."""
    for link in chain:
        if link.name != "require":
            yield from link.values[-1:] if link.name.startswith("where") else link.values
            yield from link.named.values()


def _saved_to(chain: Sequence[_Link]) -> str:
    link, owner = chain[-1], chain[-2] if chain[1:] else _Link("")
    opens = link.name == "open" and "".join(link.values[1:2]).startswith(("w", "a"))
    if opens or _SAVES.fullmatch(link.name) or (owner.name, link.name) in (("file", "write"), ("file", "binwrite")):
        return next(iter(owner.values if owner.name == "path" else link.values), "")
    return ""


def _outside(chain: Sequence[_Link]) -> str:
    link = chain[-1]
    first = next(iter(link.values), "")
    if _STATEMENT.match(first) and re.search("exec|query|statement|raw|sql", link.name):
        return shlex.join(["psql", "-c", first])
    if _RUNS.fullmatch(link.name):
        return first
    method = link.named.get("method", link.name).upper()
    if method in ("POST", "PUT", "PATCH", "DELETE") and re.match(r"http|‹[^›]*›/", first):
        fields = (f"{name}={value}" for name, value in link.named.items() if name not in ("method", "authorization"))
        return shlex.join(["curl", "-X", method, first, "-d", "&".join(fields)])
    return ""


def _deed(chain: Sequence[_Link]) -> list[str]:
    """The noun, the verb, what the thing is called, and the fields."""
    *owners, link = chain
    if not (verb := _VERB.fullmatch(link.name)) or not owners:
        return []
    place = max((n for n, owner in enumerate(owners) if not _FILLER.fullmatch(owner.name)), default=0)
    action = {"del": "delete", "insert": "create"}.get(verb[1], verb[1])
    subject = owners[place].name
    if verb[2] and action in ("update", "set"):  # `user.set_password(…)`
        link = _Link("", named={verb[2]: next(iter(link.values), "‹value›")})
    path = [subject, action] if not verb[2] or not link.name else [f"{action}-{verb[2]}"]
    given = link.values[:1] if action != "update" else []
    # What is made has a name of its own. What is changed or ended may be named by how it was found.
    found = [] if action in ("create", "issue", "mint", "generate") else list(_values(owners[place:]))[-1:]
    fields = [f"--{name}={value}" for name, value in link.named.items()]
    holder = next(_values(owners), "") if action in ("add", "assign", "grant", "remove") else ""
    return [*path, *(given or found), *fields, *([f"--member={holder}"] if holder else [])]
