"""The address of a controller's action, where a table in a file of its own assigns addresses by convention."""

import posixpath
import re
from collections.abc import Iterator

from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.matching.match import Match, plain

_CONVENTIONAL = {
    "index": ("GET", ""),
    "create": ("POST", ""),
    "new": ("GET", "new"),
    "show": ("GET", ":id"),
    "edit": ("GET", ":id/edit"),
    "update": ("PATCH", ":id"),
    "destroy": ("DELETE", ":id"),
}


def listed_address(route: Match, functions: Functions) -> str | None:
    """Its method and path, by the first entry that leads to it. An entry that renames anything is passed over."""
    package, found, rest = route.source.path.rpartition("app/controllers/")
    table = functions.project.source(f"{package}config/routes.rb") if found else None
    if table is None:
        return None
    controller, action = rest.removesuffix("_controller.rb"), route.capture("NAME") or ""
    entries = _entries(table, functions)
    return next((f"{verb} /{path.strip('/')}" for *it, verb, path in entries if it == [controller, action]), None)


def _entries(table: Source, functions: Functions) -> Iterator[tuple[str, str, str, str]]:
    """Each with its controller, action, method and path."""
    matcher = functions.matcher

    def outer(entry: Match) -> list[Match]:
        around = (it for fact in ("table.group", "table.resources") for it in matcher.around(table, entry.span, fact))
        return sorted((it for it in around if it is not entry), key=lambda it: it.span.start)

    for entry in matcher.all(table, "table.route"):
        groups, name = outer(entry), _word(entry, "PATH")
        controller, _, action = _word(entry, "TARGET").rpartition("#")
        resource = next((it for it in reversed(groups) if it.fact == "table.resources"), None)
        module, path = _placed(groups, _word(entry, "ON"))
        if resource and not controller:
            controller, action = _controller_of(resource), name
        yield posixpath.join(module, controller), action, _word(entry, "NAME").upper(), f"{path}/{name}"
    for entry in matcher.all(table, "table.resources"):
        if not re.search(r"\b(path|controller|module|param|shallow):", entry.line):
            module, path = _placed([*outer(entry), entry], "collection")
            for action, (verb, tail) in _CONVENTIONAL.items():
                own = tail if entry.capture("NAME") == "resources" else tail.removeprefix(":id").lstrip("/")
                yield posixpath.join(module, _controller_of(entry)), action, verb, f"{path}/{own}"


def _placed(groups: list[Match], on: str) -> tuple[str, str]:
    """The folder of the controllers, and the start of the path, inside these groups."""
    modules, parts = [], []
    for group, inner in zip(groups, [*(_word(it, "NAME") for it in groups[1:]), on], strict=False):
        kind, name = _word(group, "NAME"), _word(group, "PATH")
        modules.append(_word(group, "MODULE") or (name if kind == "namespace" else ""))
        parts.append(name)
        if kind == "resources" and inner != "collection":
            parts.append(":id" if inner == "member" else f":{name.removesuffix('s')}_id")
    return "/".join(filter(None, modules)), "/".join(filter(None, parts))


def _controller_of(resource: Match) -> str:
    return _word(resource, "PATH") + "s" * (resource.capture("NAME") == "resource")


def _word(match: Match, capture: str) -> str:
    return plain(match.capture(capture) or "").removeprefix(":").strip("/")
