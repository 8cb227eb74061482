"""A pattern's `switches`: a setting turned off or on, as a variable, a flag, a field or a pair of words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from loose_ends.inputs.shell.chains import kebab
from loose_ends.inputs.shell.command import EDIT, Command
from loose_ends.rules.log.expressions import Captures

_OPPOSITES = {"true": "false", "on": "off", "yes": "no", "1": "0", "enabled": "disabled"}
_STRICTER = {"optional": "required", "detection": "prevention"}
_OFF = {*_OPPOSITES.values(), "null", "none", "essentially_off", "disable", "never", "suspended", "inactive", "paused"}
_OFF |= {"permissive", "detection", "detectiononly", "dryrun", "optional", "legacy"}  # on in name only
_ON = {
    *_OPPOSITES,
    "[",
    "enable",
    "active",
    "always",
    "all",
    "strict",
    "prevention",
    "enforce",
    "enforcing",
    "required",
}
# In a setting's name, each of these turns its sense round: SKIP_AUTH=1 switches something off.
_NEGATES = re.compile(
    r"(?<![a-z])(skip|disabled?|insecure|bypass|no|allow(ed)?|permit|unsafe|debug|ignore|exclude|public|anonymous|suspend(ed)?"
    r"|paused?|muted?|maintenance|password.authentication|general.log|log.statement|display.errors)(?![a-z])"
)
_REMOVES = re.compile(r"(\w+:)?(unset|rm|remove|del|delete)|--remove-env-vars")
_NAME = r"[A-Za-z][\w./-]{2,80}"
_FIELD = re.compile(
    rf"""({_NAME}|\bon)["'\]]*\s*:?[:=]\s*(?:\{{\s*"(?:enabled|status|value|mode)"\s*:\s*)?["']?(\w+|\{{|\[(?=.\w))"""
)
_LINE = re.compile(rf"""(?m)^[ \t^]*(?:export |define\(\s*["'])?({_NAME})["']?[ \t]*[:=, ][ \t]*["']?(\w+)""")
_WRITERS = ("echo", "printf", "cat", "tee", EDIT)
_BY_PATH = re.compile(r"/(?:settings|config|flags|features)/([\w.-]+)")
_WORDS_READ = 60


def switched(direction: str, command: Command) -> list[Captures]:
    """ON is the setting. For one word that says `off`, WORD is that word and OPPOSITE the one that says `on`."""
    found: dict[str, Captures] = {}
    for name, value, word in _settings(command):
        negated = len(_NEGATES.findall(re.sub(r"(?<=allow)(-\w+)?-(anonymous|public)", "", kebab(name)))) % 2 == 1
        if value is None:  # taken away, so the default holds again
            state = "on"
        elif value.lower() in _OFF or value.lower() in _ON:
            state = "off" if (value.lower() in _OFF) != negated else "on"
        else:
            state = "on" if not negated and (value == "{" or not word) else ""
        if state == direction:
            found.setdefault(name, {"ON": name} | _reversal(word, value or ""))
    return list(found.values())


def _reversal(word: str, value: str) -> Captures:
    opposite = (_OPPOSITES | {off: on for on, off in _OPPOSITES.items()} | _STRICTER).get(value.lower(), "")
    opposite = opposite.upper() if value.isupper() else opposite.title() if value.istitle() else opposite
    if word.startswith("--no-"):
        return {"WORD": word, "OPPOSITE": word.replace("--no-", "--", 1)}
    return {"WORD": word, "OPPOSITE": word.removesuffix(value) + opposite} if opposite and word.endswith(value) else {}


def _substituted(script: str) -> Iterator[tuple[str, str | None, str]]:
    """What a `sed` script sets, or takes out. Where it replaces only the value, the name is in what it looks for."""
    for found in re.finditer(r"(?:/([^/]*)/ ?)?(?:s([/|#@])(.*?)\2(.*?)\2|(d)\b|[aic][\\ ]+(.*))", script[:500]):
        address, _, old, new, deletes, added = found.groups("")
        sought = re.findall(_NAME, re.sub(r"\\[a-z]", " ", f"{address} {old}"))
        if lines := _LINE.findall(new or added):
            yield from ((name, value, "") for name, value in lines)
        elif deletes or new.startswith("#") or not new:
            yield from ((name, None, "") for name in sought[:1])
        elif sought and (values := re.findall(r"(?<!\\)\w+", new)):
            yield sought[0], values[-1], ""


def _settings(command: Command) -> Iterator[tuple[str, str | None, str]]:
    """Each name, its value, and the word that holds the value where that is a word of its own."""
    words = command.words[1:_WORDS_READ]
    if command.program == "sed":
        yield from (setting for word in words for setting in _substituted(word))
        return
    if command.writes and command.program in _WRITERS:
        text = command.stdin if command.program in (EDIT, "cat", "tee") else "\n".join(words).replace("\\n", "\n")
        yield from ((name, value, "") for name, value in _LINE.findall(text[:5000]))
        return
    if any(_REMOVES.fullmatch(word.partition("=")[0]) for word in words[:4]):
        yield from ((name, None, "") for word in words for name in re.findall(_NAME, word.rpartition("=")[2]))
        return
    flags = dict(pairwise(words)) | dict(word.split("=", 1) for word in words if "=" in word)
    named = [flags[flag] for flag in ("--name", "--key", "--flag", "--policy-name", "-n") if flag in flags]
    subject = next(iter(named + _BY_PATH.findall(" ".join(words))), "")
    for word, following in pairwise([*words, ""]):
        if switch := re.fullmatch(r"-(?:-|(?=[A-Z][a-z]))(no-|disable-|enable-)?([A-Za-z][\w-]+)", word):
            given = following if following and following[0] != "-" and not switch[1] else ""
            name = subject if switch[2] in ("value", "mode", "status") and subject else switch[2]
            yield name, given or ("false" if switch[1] in ("no-", "disable-") else "true"), given or word
        elif word == "-v":
            yield subject, following, following
        elif re.fullmatch(f"{_NAME}-", word):
            yield word[:-1], None, ""
        elif re.fullmatch(_NAME, word):
            value = command.stdin.strip() if word.isupper() and command.stdin else following
            yield word, value, value or word
        else:
            for name, value in _FIELD.findall(word):
                yield (
                    subject if subject and name in ("value", "enabled", "on", "active", "state") else name,
                    value,
                    "" if "{" in word else word,
                )
    for name, value in _FIELD.findall(command.stdin[:5000]):
        yield name, value, ""
