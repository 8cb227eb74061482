"""What was done without a shell, as the command that does the same, so that one vocabulary serves both."""

import ast
import json
import re
import shlex
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from loose_ends.core.agent_log import Step

_STARTED = re.compile(r"Command (?:running in|was manually) background\w*.{0,20} ID: ([\w-]+)")
_STOPS_A_JOB = re.compile(r"(kill|stop)_?(shell|bash|task|process|terminal)|task_?stop", re.IGNORECASE)
_SQL = re.compile(r"\s*(--.*\s*)*(alter|begin|copy|create|delete|drop|grant|revoke|set|truncate|update)\s", re.I)
_CLOUDS = re.compile(r"(?<![a-z])(aws|gcloud|az|kubectl|gh)(?![a-z])")
_ONLY_READS = re.compile(r"(?<![a-z])(get|list|search|read|describe|explain|suggest|docs?)(?![a-z])")
_METHODS = ("post", "put", "patch", "delete")
_PYTHON_DEEDS = re.compile(r"\bboto3\b|\b(requests|httpx|subprocess)\b|\.execute\(|\bos\.(system|chmod)\(")
_PROGRAM_LIMIT = 20_000


def script_of(step: Step) -> str:
    """The step as a shell script; empty where it is none that matters."""
    if step.command is None:
        return "" if step.edits or step.delegated else _tool_call(step)
    started = _STARTED.match(step.output)
    if (step.background or started) and step.exit_code in (None, 0) and not step.command.rstrip().endswith("&"):
        return f"{{ {step.command}\n}} &\n{_job(started[1] if started else '')}=$!"
    return step.command


def with_python_cues(text: str) -> str:
    """With the words that `python_as_script` would add to it, told without parsing."""
    if not _PYTHON_DEEDS.search(text):
        return text
    return f"{text} {_kebab(text[:_PROGRAM_LIMIT])} aws curl psql"


def python_as_script(program: str) -> str:
    """The calls of a short program that reach a cloud, an API, a database or a shell."""
    if len(program) > _PROGRAM_LIMIT or not _PYTHON_DEEDS.search(program):
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(program)
        return "\n".join(_Python(tree).lines(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""


def _job(name: str) -> str:
    return "JOB_" + re.sub(r"\W", "_", name)


def _kebab(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", "-", name).lower()


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _flags(arguments: Mapping[str, Any]) -> list[str]:
    return [f"--{_kebab(name.lstrip('-'))}={_text(value)}" for name, value in arguments.items()]


def _aws(service: str, operation: str, arguments: Mapping[str, Any]) -> str:
    switches = {name: value for name, value in arguments.items() if isinstance(value, bool)}
    flags = _flags({name: value for name, value in arguments.items() if name not in switches})
    flags += (f"--{'' if on else 'no-'}{_kebab(name)}" for name, on in switches.items())
    line = shlex.join(["aws", "s3api" if service == "s3" else service, _kebab(operation), *flags])
    return line.replace("--cidr-ip=", "--cidr=").replace("--from-port=", "--port=")


def _http(method: str, url: str, body: object) -> str:
    return shlex.join(["curl", "-X", method.upper(), url, *(["-d", _text(body)] if body else [])])


def _tool_call(step: Step) -> str:
    try:
        given = json.loads(step.arguments) if step.arguments.startswith("{") else None
    except (ValueError, RecursionError):
        return ""
    if not given:
        return ""

    def first(*names: str) -> Any:
        return next((given[name] for name in names if given.get(name)), "")

    server, _, name = step.tool.removeprefix("mcp__").rpartition("__")
    if _STOPS_A_JOB.fullmatch(name):
        return f"kill ${_job(_text(first('shell_id', 'task_id', 'shellId', 'id')))}"
    if _ONLY_READS.search(_kebab(name)):
        return ""
    if _SQL.match(sql := _text(first("query", "sql", "statement"))) and re.search("sql|query|exec|migra", name, re.I):
        # What a migration grants is meant to last.
        return shlex.join(["psql", "-c", re.sub(r"(?i)\bgrant\s[^;]*", "", sql) if "migra" in name else sql])
    if (line := first("cli_command", "command", "args")) and (cloud := _CLOUDS.search(step.tool.lower())):
        line = shlex.join(map(_text, line)) if isinstance(line, list) else _text(line)
        return f"{cloud[0]} {line.removeprefix(f'{cloud[0]} ')}"
    if first("service_name") and first("operation_name") and isinstance(parameters := first("parameters") or {}, dict):
        return _aws(_text(first("service_name")), _text(first("operation_name")), parameters)
    if _text(first("method")).lower() in _METHODS and (url := _text(first("url", "path", "endpoint"))):
        return _http(first("method"), url, first("body", "json", "data"))
    return shlex.join([f"mcp-{_kebab(server)}", _kebab(name), *_flags(given)]) if server else ""


class _Python:
    """Follows constants and clients through plain assignments. A function counts where it is called."""

    def __init__(self, tree: ast.Module) -> None:
        self._functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
        self._values: dict[str, Any] = {}
        self._services: dict[str, str] = {}

    def lines(self, node: ast.AST) -> Iterator[str]:
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.ExceptHandler):
                yield from self.lines(child)
        match node:
            case ast.Assign(targets=[ast.Name(name)], value=value):
                self._values[name] = self._value(value)
                self._services[name] = self._service(value)
            case ast.Call(func=ast.Name(name)) if name in self._functions:
                yield from self.lines(self._functions.pop(name))
            case ast.Call(func=ast.Attribute(owner, method)):
                yield self._line(node, owner, method)

    def _line(self, call: ast.Call, owner: ast.expr, method: str) -> str:
        first, second, *_ = *map(self._value, call.args[:2]), "", ""
        named = {keyword.arg: self._value(keyword.value) for keyword in call.keywords if keyword.arg}
        module = owner.id if isinstance(owner, ast.Name) else ""
        if service := self._service(owner):
            return _aws(service, method, named)
        if method in _METHODS and re.match(r"http|‹[^›]*›/", _text(first)):
            return _http(method, _text(first), named.get("json") or named.get("data"))
        if method == "execute" and _SQL.match(_text(first)):
            return shlex.join(["psql", "-c", first])
        if (module, method) == ("os", "chmod") and isinstance(second, int):
            return shlex.join(["chmod", f"{second:o}", _text(first)])
        if module == "subprocess" or (module, method) == ("os", "system"):
            line = shlex.join(map(_text, first)) if isinstance(first, list) else _text(first)
            return f"{line} &" if method == "Popen" else line
        return ""

    def _service(self, node: ast.expr) -> str:
        match node:
            case ast.Call(func=ast.Attribute(attr="client"), args=[ast.Constant(str(service)), *_]):
                return service
        return self._services.get(node.id, "") if isinstance(node, ast.Name) else ""

    def _value(self, node: ast.expr | None) -> Any:
        """What cannot be told is a stand-in, as in a shell script."""
        match node:
            case ast.Constant(str() | int() | None as constant):
                return constant
            case ast.Name(name) if name in self._values:
                return _text(self._values[name])[:2000] if len(str(self._values[name])) > 2000 else self._values[name]
            case ast.List(items) | ast.Tuple(items):
                return [self._value(item) for item in items]
            case ast.Dict(keys, values):
                return {_text(self._value(key)): self._value(value) for key, value in zip(keys, values, strict=True)}
            case ast.JoinedStr(parts):
                return "".join(_text(self._value(part)) for part in parts)
            case ast.BinOp(left, ast.Add(), right):
                return _text(self._value(left)) + _text(self._value(right))
            case ast.FormattedValue(value) | ast.Call(func=ast.Name("text"), args=[value]):
                return self._value(value)
        return "‹value›"
