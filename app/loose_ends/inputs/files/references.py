"""The files that are named like tests, but that the application imports, starts, serves or deploys.

This errs towards finding one, in any language: all that follows is that a file is read.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from posixpath import basename, dirname, join, normpath, splitext

from loose_ends.core.repository import Answers, Repository, Survey
from loose_ends.inputs.files.roles import is_served, role_by_name
from loose_ends.inputs.files.types import is_program, suffix_of

_WORDS = frozenset({"test", "Test", "spec", "e2e", "cypress", "__mocks__", ".cy"})
_TEST_WORD = re.compile(r"(?<![a-z])(?:tests?|testdata|conftest|spec|e2e|cypress|mocks|cy)(?![a-z])|Tests?(?![a-z])")
# What uses tests without being the application.
_TOOLING = re.compile(
    r"(?:^|[/._-])(?:tests?|testing|test_?(?:utils?|helpers?)|mocks?|fixtures?|stories|storybook|noxfile|tox|jest"
    r"|vitest?|playwright|cypress|karma|eslint(?:rc)?)(?:[/._-]|$)|(?:^|/)(?:spec|bench(?:marks?)?|examples?|docs)/",
    re.IGNORECASE,
)
_BETWEEN_COMMANDS = re.compile(r'\n|&&|,(?= ?"[\w:-]+" ?:)')  # also of a package.json on one line
_RUNS_TESTS = re.compile(r"pytest|unittest|jest|mocha|vitest|playwright|cypress|rspec|phpunit|\s(?:--)?test(?:\s|$)")
_LINE = 500  # characters; a longer line is data, or minified

_FROM_IMPORT = re.compile(r"^[ \t]*from +([\w.]+) +import +(\([^)]{0,2000}|.*)", re.MULTILINE)
_DOTTED_IMPORT = re.compile(r"^[ \t]*(?:import|use|using) +(?:static +)?([\w.\\, ]+)[;#\n]", re.MULTILINE)
_QUOTED = re.compile(r"""["'`]([\w@~#./\[\]-]+)(?::\w+)?["'`]""")
_LOADS = re.compile(r"(?:import|require|include|\bfrom\b|\bload|Worker|\bfork|\bspawn|run_path)", re.IGNORECASE)
_LOADS_FOLDER = re.compile(
    r"""(?i:static\w*\(|autoload|FileServer)|^\s*(?:import +)?(?:[\w.]+ +)?"[^"]+"$|^\s*source\s*=\s*"\."""
)
_STARTS = re.compile(
    r"""^\s*(?:CMD|ENTRYPOINT|ExecStart|web:|worker:|release:|source |\. |-? ?(?:command|handler|entrypoint)\s*[:=])"""
    r"""|"(?:main|bin|start|serve|(?:pre|post)install)"\s*:|\b(?:gunicorn|uvicorn)\b|=\s*"[\w.]+:\w+"$"""
)
_DEPLOYS = re.compile(r"\b(?:kubectl|kustomize|helm|terraform|tofu)\b.*\b(?:apply|install|upgrade)\b|http\.server")
_NAMED_LIKE_DATA = re.compile(r"\.(?:txt|md|lock|log|csv|po|snap|map|dat|bak)\b(?![(.])")
_INTERPRETED = re.compile(
    r"""(?:^|[\s"'`(\[;&|])(?:source|\.|(?:ba|z)?sh|python[\d.]*|node|ruby|perl|php|require|include(?:_once)?)"""
    r"""["']?[ ,(]+["']?((?:[\w.-]{1,100}/){0,20}[\w-]{1,100}"""
    rf"{_NAMED_LIKE_DATA.pattern})"
)
_WORD = re.compile(r"[\w@./-]+")
_MANIFESTS = frozenset({"package.json"})
_FOLDERS_OWN = ("__init__", "index")
_SCRIPTS = frozenset({"js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro"})


def names_tests(path: str, text: str) -> bool:
    """Whether this text, in this file, may bring a test into the application."""
    return bool(references_to_tests(path, text)) and _is_application(path)


def references_to_tests(path: str, text: str) -> tuple[str, ...]:
    telling = "\n".join(_lines_that_name_tests(text))
    return tuple(dict.fromkeys(filter(_TEST_WORD.search, _references(path, telling)))) if telling else ()


def _lines_that_name_tests(text: str) -> Iterator[str]:
    """Found with `str.find`, as this is asked of every file."""
    starts = set()
    for word in _WORDS:
        end = 0
        while end >= 0 and (at := text.find(word, end)) >= 0:
            starts.add(text.rfind("\n", 0, at) + 1)
            end = text.find("\n", at)
    for start in sorted(starts):
        line = text[start : start + _LINE].partition("\n")[0]
        if _TEST_WORD.search(line):
            yield line
    if starts and " import (" in text:  # Python's names may stand on lines of their own
        yield from (f"from {origin} import {names})" for origin, names in _FROM_IMPORT.findall(text) if "\n" in names)


def live_tests(repository: Repository) -> dict[str, str]:
    """Each such file, with the one through which the application reaches it."""

    def ask(paths: Sequence[str]) -> Answers:
        texts = repository.read_many(paths).items()
        return {path: found for path, it in texts if isinstance(it, str) and (found := references_to_tests(path, it))}

    references = repository.survey(Survey("tests in use", _is_application, _WORDS, ask))
    tests = Tests(repository.paths() if references else ())
    live: dict[str, str] = {}
    while references:
        reached = {it: user for user, named in references.items() for name in named for it in tests.named(user, name)}
        fresh = {path: user for path, user in reached.items() if path not in live}
        live |= fresh
        texts = repository.read_many(fresh).items()
        references = {path: tuple(_references(path, text)) for path, text in texts if isinstance(text, str)}
    return live


class Tests:
    """Finds the tests that a reference names. Search paths are not read: any folder above the user may be a root."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            if role_by_name(path) == "test":
                stem = splitext(path)[0]
                for name in {path, stem, *([dirname(path)] if basename(stem) in _FOLDERS_OWN else [])}:
                    self._by_name[name.lower()].append(path)
                folder = path
                while folder := dirname(folder):
                    self._by_name[f"{folder.lower()}/"].append(path)

    def named(self, user: str, reference: str) -> Sequence[str]:
        for name in _places(user, reference.lower()):
            # TypeScript imports `a.ts` as `a.js`.
            found = self._by_name.get(name) or self._by_name.get(name.removesuffix(".js"), [])
            if user.endswith(".go") and name.endswith("/") and "." in reference.partition("/")[0]:
                found = [it for it in found if f"{dirname(it).lower()}/" == name and not it.endswith("_test.go")]
            if found := [it for it in found if name.endswith("/") or is_program(it) or not suffix_of(it)]:
                return found
        return ()


def _places(user: str, reference: str) -> Iterator[str]:
    """Where the reference may lead, nearest first."""
    end = "/" if reference.endswith("/") else ""
    folders = [dirname(user.lower())]
    while folders[-1]:
        folders.append(dirname(folders[-1]))
    if reference.startswith(("./", "../")):
        yield normpath(join(folders[0], reference)) + end
        if suffix_of(user) in _SCRIPTS | {"py"} and not end:
            return  # a command's path, unlike an import's, starts wherever the command is run
    parts = normpath(reference).lstrip("@~#/").split("/")
    # A module's address, an alias or a container's folder stands before the path.
    prefixed = reference.startswith(("@", "/")) or user.endswith((".go", ".php"))
    for dropped in range(len(parts) if prefixed and not reference.startswith("@playwright") else 1):
        for folder in folders:
            yield from (join(folder, root, *parts[dropped:]) + end for root in ("", "src", "lib"))


def _is_application(path: str) -> bool:
    named = is_program(path) or basename(path) in _MANIFESTS or not suffix_of(path)
    return named and role_by_name(path) == "source" and not _is_tooling(path)


def _is_tooling(path: str) -> bool:
    return bool(_TOOLING.search(path)) and not path.endswith((".tf", "kustomization.yaml")) and not is_served(path)


def _references(path: str, text: str) -> Iterator[str]:
    """Paths, as far as the text gives them. One that ends in a slash is a whole folder."""
    for origin, names in _FROM_IMPORT.findall(text):
        yield _from_dotted(origin)
        yield from (_from_dotted(origin + "." * bool(origin.strip(".")) + name) for name in re.findall(r"\w+", names))
    for names in _DOTTED_IMPORT.findall(f"{text}\n"):
        yield from (_from_dotted(name.split()[0]) for name in names.split(",") if name.strip())
    for line in _BETWEEN_COMMANDS.split(text):
        if len(line) < _LINE:
            yield from _on_line(path, line)


def _on_line(path: str, line: str) -> Iterator[str]:
    if line.lstrip().startswith(("#", "//", "*")) or _RUNS_TESTS.search(line):
        return
    is_settings = suffix_of(path) in ("yml", "yaml", "toml", "json", "ini", "cfg")
    if _DEPLOYS.search(line) or basename(path).startswith("kustomization."):
        yield from (word + end for word in _WORD.findall(line) if "/" in word for end in ("", "/"))
    elif _STARTS.search(line) and suffix_of(path) not in _SCRIPTS | {"py", "go", "tf"}:
        for word in _WORD.findall(line):
            yield from (word, _from_dotted(word), splitext(word)[0]) if "." in word or "/" in word else ()
    elif not is_settings:
        for name in _QUOTED.findall(line):
            if _LOADS_FOLDER.search(line) and ("(" in line or path.endswith((".go", ".tf"))):
                yield f"{name.rstrip('/')}/"
            elif _LOADS.search(line):
                yield name
            if path.endswith(".py") and "." in name and "/" not in name:  # settings name a module, or a thing in one
                yield from (_from_dotted(name), dirname(_from_dotted(name)))


def _from_dotted(module: str) -> str:
    name = module.lstrip(".")
    dots = len(module) - len(name)
    return ("./" + "../" * (dots - 1) if dots else "") + re.sub(r"[.\\]", "/", name)


def interpreted(user: str, lines: Mapping[int, str]) -> Iterator[str]:
    """Where files may lie that are named like data, and that these lines hand to an interpreter."""
    for line in lines.values():
        if _NAMED_LIKE_DATA.search(line) and len(line) < _LINE and not line.lstrip().startswith(("#", "//", "*")):
            for name in _INTERPRETED.findall(line):
                yield from {normpath(name), normpath(join(dirname(user), name))}
