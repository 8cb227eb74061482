"""What a simple command reads and prints, where the log's text alone tells."""

import posixpath
import re
from collections.abc import Mapping
from itertools import dropwhile, pairwise

from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import is_scratch
from loose_ends.inputs.shell.wrappers import found_by_find

_DIGESTS = frozenset(
    {"age", "gpg", "openssl", "sops", "wc", "uniq", "md5sum", "sha1sum", "sha256sum", "shasum", "kubeseal"}
)
_PASSES_ON = frozenset({"cat", "gzip", "gunzip", "zcat", "zstd", "xz", "base64"})


def printed_by(command: Command, files: Mapping[str, str]) -> str | None:
    arguments = command.words[1:]
    operands = [word for word in arguments if not word.startswith("-")]
    match command.program:
        case "echo":
            return " ".join(dropwhile(lambda word: word in ("-n", "-e"), arguments))
        case "printf" if arguments:
            return _formatted(arguments[0], list(arguments[1:]))
        case "cat" if len(operands) == 1:
            return files.get(command.place.locate(operands[0]))
        case "cat" | "tee" if command.program == "tee" or not operands:
            return command.stdin or None
        case "pwd":
            return command.place.cwd or "."
        case "dirname" if operands:
            return posixpath.dirname(operands[0]) or None
        case "ls" if operands and all("*" in operand for operand in operands):
            return " ".join(operands)
        case "find":
            return found_by_find(command.words)
    return None


def script_given(command: Command, files: Mapping[str, str]) -> str:
    """The SQL behind `psql -f FILE`, the body behind `curl -d @FILE`, or the manifest behind `kubectl apply -f FILE`.

    A migration is part of the change, and what it grants is meant to last.
    """
    if command.program not in ("psql", "curl", "gh", "aws", "kubectl", "sqlcmd"):
        return ""
    given = (word for word in command.words if word.endswith((".sql", ".json", ".yaml", ".yml")))
    named = (word.rpartition("=")[2].lstrip("@").removeprefix("file://") for word in given)
    return "".join(files.get(command.place.locate(path), "") for path in named if "migrat" not in path)


def sinks_of(command: Command) -> list[str]:
    """The files or objects into which a command puts what is piped to it."""
    words, locate = command.words, command.place.locate
    operands = [word for word in words[1:] if word == "-" or not word.startswith("-")]
    values = dict(pairwise(words)) | dict(word.split("=", 1) for word in words if "=" in word)
    match [command.program, *operands]:
        case ["tee", *paths]:
            return list(map(locate, paths))
        case ["aws" | "gsutil" | "gcloud", *_] if "cp" in operands and "-" in operands[:-1]:
            return [locate(values["-"])]
        case ["rclone", "rcat", path, *_] | ["mc", "pipe", path] | ["sponge", path]:
            return [locate(path)]
        case ["install" | "cp", *_, "/dev/stdin", path]:
            return [locate(path)]
        case ["dd" | "zstd", *_] if "if" not in values and (path := values.get("of") or values.get("-o", "")):
            return [locate(path)]
        case ["tar", *_] if re.match(r"-?[a-z]*x", "".join(words[1:2])) and is_scratch(f"{values.get('-C')}/"):
            return [locate(values["-C"])]
    return list(command.writes) if command.program in _PASSES_ON and not operands else []


def digests(command: Command) -> bool:
    """Whether its output no longer holds what it was given."""
    return command.program in _DIGESTS and not {"-d", "--decrypt", "rsa", "pkey"} & set(command.words)


def temporary_name(command: Command) -> tuple[str, str]:
    """What comes before and after the random part of the name that a `mktemp` command gives."""
    words = command.words
    template = next((word for word in words if "XXX" in word), None)
    chosen = (word.partition("=")[2] for word in words if word.startswith("--tmpdir="))
    folder = words[words.index("-p") + 1] if "-p" in words[:-1] else next(chosen, "")
    if folder or template is None or {"-t", "--tmpdir"} & set(words):
        template = posixpath.join(folder or "/tmp", template or "tmp.XXX")
    before, _, after = template.rpartition("XXX")
    suffixes = (word.partition("=")[2] for word in words if word.startswith("--suffix="))
    return before.rstrip("X"), after + next(suffixes, "")


def _formatted(template: str, values: list[str]) -> str:
    pieces = re.split(r"%[sdb]", template.replace("\\n", "\n"))
    slots = len(pieces) - 1
    rows = [values[start : start + slots] for start in range(0, len(values), slots)] if slots else []
    return "".join(
        piece + (row[n] if n < len(row) else "") for row in rows[:100] or [[]] for n, piece in enumerate(pieces)
    )
