"""What agents call their editing tools, and what each writes."""

import re

from loose_ends.core.agent_log import Edit
from loose_ends.inputs.logs.fields import first_string, objects, string
from loose_ends.inputs.logs.tools import command_of, plain_name

# fmt: off
_WRITERS = frozenset({
    "write", "write_file", "writefile", "write_to_file", "create", "create_file", "edit", "edit_file", "editfile",
    "multiedit", "multi_edit", "notebookedit", "editnotebook", "replace", "replace_in_file", "replace_string_in_file",
    "search_replace", "str_replace", "strreplace", "insert", "editor", "fs_write", "apply_diff", "insert_content",
})
# fmt: on
_DELETERS = frozenset({"delete", "delete_file", "deletefile", "remove_file"})
_EDITORS = frozenset({"str_replace_editor", "str_replace_based_edit_tool", "file_editor", "text_editor"})
_PATCHERS = frozenset({"apply_patch", "applypatch", "patch"})

_PATH = ("file_path", "path", "filePath", "target_file", "notebook_path", "target_notebook", "filename", "file")
_OLD = ("old_string", "old_str", "oldString", "old_text", "oldText", "search")
_NEW = ("new_string", "new_str", "newString", "new_text", "newText", "replace", "insert_text", "new_source")
_WHOLE = ("content", "contents", "file_text", "code_edit", "text", "diff", "fileText", "streamContent")
_PATCHED_FILE = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)$", re.MULTILINE)


def edits_of(tool: str, arguments: object) -> list[Edit]:
    name = plain_name(tool)
    if name in _PATCHERS:
        return _patched(string(arguments) or first_string(arguments, "input", "patch", "patchText"))
    if command := command_of(tool, arguments):
        return _patched(command) if "apply_patch" in command[:200] else []
    path = first_string(arguments, *_PATH)
    if path and name in _DELETERS:
        return [Edit(path, deleted=True)]
    if path and (name in _WRITERS or (name in _EDITORS and string(arguments, "command") != "view")):
        parts: list[object] = [*objects(arguments, "edits")] or [arguments]
        return [Edit(path, first_string(part, *_OLD), first_string(part, *_NEW, *_WHOLE)) for part in parts]
    return []


def _patched(patch: str) -> list[Edit]:
    """OpenAI's patch form, in which `*** Update File: path` is followed by lines with a diff's signs."""
    _, *parts = _PATCHED_FILE.split(patch)
    return [
        Edit(path.strip(), side_of(body, "-"), side_of(body, "+"), deleted=verb == "Delete")
        for verb, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def side_of(body: str, sign: str) -> str:
    return "\n".join(line[1:] for line in body.split("\n") if line.startswith((sign, " ")))
