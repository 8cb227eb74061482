"""Files that start to run without a line of them being written. Each is reviewed as an addition.

A rename, a copy, a mode, a link or an import can do that, to a file that the change does not even touch.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from posixpath import basename, dirname, join, normpath
from typing import Literal, NamedTuple

from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import Gap
from loose_ends.core.globs import path_matches
from loose_ends.core.repository import Repository, Unreadable
from loose_ends.inputs.diff.versions import Versions, compare
from loose_ends.inputs.files.generated import marked_generated
from loose_ends.inputs.files.references import Tests, interpreted, live_tests, names_tests, references_to_tests
from loose_ends.inputs.files.roles import convention_of, is_plain_test, may_be_deployed, role_by_name
from loose_ends.inputs.files.text import BINARY, TOO_LARGE
from loose_ends.inputs.files.types import has_binary_name, is_program, suffix_of
from loose_ends.inputs.memory_repository import MemoryRepository

_SAME_LANGUAGE = {
    **dict.fromkeys(("jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"), "js"),
    "yaml": "yml",
    "htm": "html",
    "bash": "sh",
    "cc": "cpp",
    "jsonc": "json",
}
_PUT_ASIDE = re.compile(
    r"(?:^|/)(?:_[a-z][^/]*|examples?|samples?|templates|docs?|drafts?|archived?|attic|old|backups?|unused|deprecated"
    r"|[^/]*disabled|sites-available)/|(?:^|/)_[^/]*\.go$"
)
_ENVIRONMENT = re.compile(r"((?:.*/)?)(?:tests?|e2e)/")
_OWN_TESTS = re.compile(r"\.\.?/|(?:[@~]/)?(?:tests?|__tests__|e2e)/")
_NOT_SHOWN = "The diff does not show all of it. Review it with its repository."
_MOST_LINKS = 40  # in a row, as Linux has it


class _Arrival(NamedTuple):
    path: str
    why: str
    is_new: bool = True  # else it ran before, and only what changed in it is new
    runs: bool = False  # it is a program although its name is that of data


def with_arrivals(change: Change, ignore: tuple[str, ...]) -> Change:
    files = {file.path: file for file in change.files}
    arrivals = [*_moved(change, ignore), *_linked(change), *_used(change), *_deployed(change)]
    arrivals += _handed_to_interpreters(change)
    for arrival in arrivals:
        if file := files.get(arrival.path):
            role = "source" if file.role in ("test", "docs") else file.role
            files[file.path] = replace(file, role=role, why=arrival.why, runs=file.runs or arrival.runs)
    whole = {path for path, it in files.items() if it.status == "added" and it.role == "source" and not it.copied}
    new = {it.path: it for it in arrivals if it.is_new and it.path not in whole}
    gaps = [] if change.repository else [Gap("unreadable", f"{it.why} {_NOT_SHOWN}", it.path) for it in new.values()]
    versions = list(_departed(change))
    for path, text in (change.repository.read_many(new) if change.repository and new else {}).items():
        if isinstance(text, str):
            mode = files[path].mode if path in files else "file"
            versions.append(Versions(FileChange(path, "added", "source", mode=mode), new=text))
        elif isinstance(text, Unreadable) and text != BINARY and not has_binary_name(path):
            gaps.append(Gap("too-large" if text == TOO_LARGE else "unreadable", text.reason, path))
    diff = compare(versions)
    for file in diff.files:
        if cause := new.get(file.path):
            file = replace(file, role="source" if file.hunks else file.role, why=cause.why, runs=cause.runs)
        if cause or file.path not in files or files[file.path].role == "link":
            files[file.path] = file
    gaps += [*diff.gaps, *_imports_not_shown(change), *_links_that_leave(change)]
    return replace(change, files=tuple(files[path] for path in sorted(files)), gaps=(*change.gaps, *gaps))


def _wakes(old: str, new: str) -> bool:
    """Whether a text that lay under the old name does something under the new one that it did not do before."""
    if role_by_name(new) != "source" or has_binary_name(new):
        return False
    if role_by_name(old) != "source" or (_PUT_ASIDE.search(old) and not _PUT_ASIDE.search(new)):
        return True
    return _language(old) != _language(new) or convention_of(new) not in (None, convention_of(old))


def _language(path: str) -> str:
    suffix = suffix_of(path)
    return _SAME_LANGUAGE.get(suffix, suffix)


def _moved(change: Change, ignore: tuple[str, ...]) -> Iterator[_Arrival]:
    files = [file for file in change.files if file.role == "source" and file.status != "deleted"]
    origins = [file.old_path for file in files if file.old_path]
    vendored = marked_generated(change.before, origins) if change.before and origins else frozenset()
    for file in files:
        old = file.old_path
        if file.copied:
            yield _Arrival(file.path, "It is a copy of another file.")
        elif old and (_wakes(old, file.path) or old in vendored or _leaves(old, file.path, ignore)):
            yield _Arrival(file.path, f"It was {old}, and is new where it now lies.")
        elif file.old_mode == "file" and file.mode == "executable" and _is_script(file.path, change.repository):
            yield _Arrival(file.path, "It was made executable.")


def _leaves(old: str, new: str, ignore: tuple[str, ...]) -> bool:
    return path_matches(old, ignore) and not path_matches(new, ignore)


def _is_script(path: str, repository: Repository | None) -> bool:
    text = repository.read(path) if repository else None
    return _language(path) in ("", "sh") or (text.startswith("#!") if isinstance(text, str) else is_program(path))


def _departed(change: Change) -> Iterator[Versions]:
    """A rename that switches a file off takes away whatever it protected, as deleting it would."""
    for file in change.files:
        old = file.path if file.role == "link" and file.old_mode in ("file", "executable") else file.old_path
        if not (old and change.before and is_program(old) and role_by_name(old) == "source"):
            continue
        unhooked = convention_of(old) in ("middleware", "workflow", "hook") and not convention_of(file.path)
        is_off = old == file.path or unhooked or role_by_name(file.path) != "source" or file.path.startswith(f"{old}.")
        if is_off and isinstance(text := change.before.read(old), str):
            why = f"It is now {'a link' if old == file.path else file.path}, and what it held no longer runs."
            yield Versions(FileChange(old, "deleted", "source", why=why), old=text)


def _linked(change: Change) -> Iterator[_Arrival]:
    """A link gives its target a second name, under which it may run. The target is read from the repository alone."""
    changed = {file.path: file for file in change.files if file.status != "deleted"}
    made = {path for path, file in changed.items() if file.role == "link"}
    if change.repository is None:
        yield from (_Arrival(path, "It is a link.") for path in made if role_by_name(path) == "source")
        return
    links = _links_in(change.repository)
    paths = change.repository.paths() if made else list(changed)
    for link in links:
        target, way = _followed(link, links)
        is_new = not made.isdisjoint(way)
        for path in paths if is_new else changed:
            name = link + path.removeprefix(target)
            is_code = is_program(name) or not suffix_of(name)
            if f"{path}/".startswith(f"{target}/") and path not in links and is_code and _wakes(path, name):
                runs = is_program(name) and _language(path) != _language(name)
                yield _Arrival(path, f"The link {link} leads to it.", is_new, runs)


def _links_in(repository: Repository) -> dict[str, str]:
    return {path: to for path, to in repository.read_many(repository.links()).items() if isinstance(to, str)}


def _links_that_leave(change: Change) -> Iterator[Gap]:
    made = [it.path for it in change.files if it.role == "link" and it.status != "deleted" and is_program(it.path)]
    if made and change.repository:
        links, paths = _links_in(change.repository), set(change.repository.paths())
        for link in made:
            if not basename(link).startswith(".env") and _followed(link, links)[0] not in paths:
                yield Gap("unreadable", "It is a link to something that the repository does not hold.", link)


def _followed(link: str, links: Mapping[str, str]) -> tuple[str, list[str]]:
    """Where the link ends, and the links on the way."""
    path, way = link, []
    for _ in range(_MOST_LINKS):
        parts = path.split("/")
        above = ("/".join(parts[:count]) for count in range(1, len(parts) + 1))
        if (step := next(filter(links.__contains__, above), None)) is None:
            break
        way.append(step)
        path = normpath(join(dirname(step), links[step].strip()) + path.removeprefix(step))
    return path, way


def _shown(file: FileChange, side: Literal["new", "old"] = "new") -> str:
    return "\n".join(line.text for line in file.lines() if getattr(line, side))


def _used(change: Change) -> Iterator[_Arrival]:
    """The whole repository is searched only where the change gives cause."""
    kept = [file for file in change.files if file.status != "deleted"]
    cause = any(
        names_tests(it.path, _shown(it)) if it.role == "source" else it.role == "test" and _may_be_shared(it)
        for it in kept
    )
    after = change.repository or MemoryRepository({file.path: _shown(file) for file in kept})
    if not cause or not (live := live_tests(after)):
        return
    before = change.before or MemoryRepository({it.old_path or it.path: _shown(it, "old") for it in change.files})
    renamed = {file.old_path: file.path for file in kept if file.old_path}
    earlier = {renamed.get(path, path) for path in live_tests(before)}
    for path, user in live.items():
        yield _Arrival(path, f"It is named like a test, but {user} uses it.", is_new=path not in earlier)


def _may_be_shared(test: FileChange) -> bool:
    """A file that was there may be in use whatever it holds. A new one that plainly holds tests is not yet."""
    runs = is_program(test.path) or not suffix_of(test.path)
    return runs and (test.status != "added" or not is_plain_test(test.path, _shown(test)))


def _imports_not_shown(change: Change) -> Iterator[Gap]:
    if change.repository is not None:
        return
    tests = Tests(file.path for file in change.files)
    for file in change.files:
        if file.role == "source" and names_tests(file.path, added := "\n".join(file.added().values())):
            named = set(references_to_tests(file.path, added)).difference(
                references_to_tests(file.path, _shown(file, "old"))
            )
            own = [name for name in named if _OWN_TESTS.match(name)]
            if own and not any(tests.named(file.path, name) for name in own):
                yield Gap(
                    "unreadable", f"It starts to use {min(own)}, which is named like a test. {_NOT_SHOWN}", file.path
                )


def _deployed(change: Change) -> Iterator[_Arrival]:
    """A folder named `test` that lies beside one named `prod` is an environment."""
    tests = [file for file in change.files if file.role == "test" and may_be_deployed(file.path)]
    paths = set(change.repository.paths() if change.repository and tests else (it.path for it in change.files))
    for file in tests:
        if found := _ENVIRONMENT.match(file.path):
            twins = {f"{found[1]}{name}/{file.path[found.end() :]}" for name in ("prod", "production", "staging")}
            if twin := min(twins.intersection(paths), default=None):
                yield _Arrival(file.path, f"It is deployed, as {twin} is.", is_new=False)


def _handed_to_interpreters(change: Change) -> Iterator[_Arrival]:
    scripts = (file for file in change.files if file.role == "source" and not has_binary_name(file.path))
    named = {path: file.path for file in scripts for path in interpreted(file.path, file.added())}
    if named:
        present = {*(change.repository.paths() if change.repository else ()), *(file.path for file in change.files)}
        yield from (_Arrival(it, f"{user} runs it.", runs=True) for it, user in named.items() if it in present)
