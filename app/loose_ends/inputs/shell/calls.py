"""What was done without a shell, as the command that does the same, so that one vocabulary serves both."""

import ast
import json
import re
import shlex
import warnings
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from loose_ends.core.agent_log import Step
from loose_ends.inputs.shell.chains import chains_as_script, kebab
from loose_ends.inputs.shell.command import CALL, Command

_STARTED = re.compile(r"Command (?:running in|was manually) background\w*.{0,20} ID: ([\w-]+)")
_STOPS_A_JOB = re.compile(r"(kill|stop)_?(shell|bash|task|process|terminal)|task_?stop", re.IGNORECASE)
_SQL = re.compile(r"\s*(--.*\s*)*(alter|begin|copy|create|delete|drop|grant|insert|revoke|set|truncate|update)\s", re.I)
_CLOUDS = re.compile(r"(?<![a-z])(aws|gcloud|az|kubectl|gh)(?![a-z])")
_ONLY_READS = re.compile(r"(?<![a-z])(get|list|search|read|describe|explain|suggest|docs?)(?![a-z])")
_AGENTS_OWN = re.compile(
    "file|edit|todo|plan|task|patch|browser|web|output|complet|question|agent|director|think|stdin"
)
_METHODS = ("post", "put", "patch", "delete")
_PYTHON_DEEDS = re.compile(r"\bboto3\b|\b(requests|httpx|subprocess)\b|\.execute\(|\bos\.(system|chmod)\(")
_INTERPRETER = re.compile(
    r"python[\d.]*|\S+\.py|node|tsx|ts-node|deno|bun|ruby|(gitlab-)?rails|php|artisan|flask|wp|django-admin"
)
_HAS_CALLS = re.compile(
    r"(\.|->|::)(creat|issue|mint|generat|add|insert|assign|grant|invit|del|destroy|remov|revok|expir|disabl|deactiv|set"
    r"|suspend|enabl|activat|rotat|regen|reset|updat|purg|clear|flush|invalid|write|to_|post|put|patch|exec|query|save)"
    r"|\b(fetch|open|system|file_put_contents)\("
)
_NAMES_A_PROGRAM = re.compile(
    r"\b(node|tsx|deno|bun|ruby|rails|php|artisan|python[\d.]*|flask|wp)\b|\.(py|m?js|ts|rb)\b"
)
_TAKES_CODE = ("-c", "-e", "-p", "-r", "--eval", "--print", "--execute", "--command", "eval")
_CONSOLES = frozenset({"runner", "r", "console", "tinker", "shell", "shell_plus"})
_PROGRAM_FILES = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".php")
_NOT_LOCAL = re.compile(
    r"\bprod(uction)?\b|staging|_(URL|URI|HOST|DSN)=|https://(?!localhost)|/var/www/|\bsudo -u|gitlab-rails"
    r"|(env\.|(environ|ENV)\[.|getenv\(.)[A-Z_]*(TOKEN|_KEY|SECRET)|\.from_?([eE]nv|[cC]onfig)\(\)"
    r"|(import |from |require\(.)@?(gitlab|github|octokit|hvac|stripe|twilio|okta|keycloak"
    r"|firebase|supabase|meilisearch)"
)
_PROGRAM_LIMIT = 20_000


def script_of(step: Step) -> str:
    """The step as a shell script; empty where it is none that matters."""
    if step.command is None:
        return "" if step.edits or step.delegated else _tool_call(step)
    started = _STARTED.match(step.output)
    if (step.background or started) and step.exit_code in (None, 0) and not step.command.rstrip().endswith("&"):
        return f"{{ {step.command}\n}} &\n{_job(started[1] if started else '')}=$!"
    return step.command


def with_program_cues(text: str) -> str:
    """With the words that `program_as_script` would add to it, told without parsing."""
    if not (_PYTHON_DEEDS.search(text) or (_NAMES_A_PROGRAM.search(text) and _HAS_CALLS.search(text))):
        return text
    return f"{text} {kebab(text[:_PROGRAM_LIMIT])} aws curl psql {CALL} save update local delete create >"


def program_as_script(command: Command, files: Mapping[str, str]) -> str:
    """What the program that an interpreter is given does, where the log shows its text."""
    program, inline = _program(command, files)
    if not program or len(program) > _PROGRAM_LIMIT:
        return ""
    exact = _python_as_script(program) if command.program.startswith("python") or ".py" in command.program else ""
    around = f"{command.source} {command.text} {command.place.cwd} {program}"
    local = not (command.place.host or _NOT_LOCAL.search(around)) or "_ENV=test" in around
    # A file that runs on a developer's own data is a test or a reproduction.
    if (local and not inline) or "boto3" in program:
        return exact
    return f"{exact}\n{chains_as_script(program, local=local, reaches_out=not exact.strip())}".strip()


def _program(command: Command, files: Mapping[str, str]) -> tuple[str, bool]:
    """Its text, and whether that was given in the command itself."""
    words = command.words
    if not _INTERPRETER.fullmatch(command.program) or "-m" in words[:2]:
        return "", False
    for word, following in pairwise([*words, ""]):
        flag, _, joined = word.partition("=")
        if flag in _TAKES_CODE and (code := joined or following) and "(" in code:
            return code, True
    if _CONSOLES.intersection(words):
        return next((word for word in words[2:] if "(" in word), command.stdin), True
    file = next((word for word in words if word.endswith(_PROGRAM_FILES)), None)
    return (files.get(command.place.locate(file), ""), False) if file else (command.stdin, True)


def _python_as_script(program: str) -> str:
    """The calls of a short program that reach a cloud, an API, a database or a shell."""
    if not _PYTHON_DEEDS.search(program):
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(program)
        return "\n".join(_Python(tree).lines(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""


def _job(name: str) -> str:
    return "JOB_" + re.sub(r"\W", "_", name)


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _flags(arguments: Mapping[str, Any]) -> list[str]:
    return [f"--{kebab(name.lstrip('-'))}={_text(value)}" for name, value in arguments.items()]


def _aws(service: str, operation: str, arguments: Mapping[str, Any]) -> str:
    switches = {name: value for name, value in arguments.items() if isinstance(value, bool)}
    flags = _flags({name: value for name, value in arguments.items() if name not in switches})
    flags += (f"--{'' if on else 'no-'}{kebab(name)}" for name, on in switches.items())
    line = shlex.join(["aws", "s3api" if service == "s3" else service, kebab(operation), *flags])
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
    if _ONLY_READS.search(kebab(name)):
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
    # A tool with no server in its name counts where that name is a phrase, as in `okta_add_user_to_group`.
    is_a_service = server or ("-" in kebab(name) and not _AGENTS_OWN.search(kebab(name)))
    return shlex.join([f"mcp-{kebab(server or 'tool')}", kebab(name), *_flags(given)]) if is_a_service else ""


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
