"""A pattern's `switches`: a setting turned off or on, as a variable, a flag, a field or a pair of words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from loose_ends.inputs.shell.command import Command
from loose_ends.rules.log.expressions import Captures

_OPPOSITES = {"true": "false", "on": "off", "yes": "no", "1": "0", "enabled": "disabled"}
_OFF = {*_OPPOSITES.values(), "null", "none", "essentially_off"}
# In a setting's name, each of these turns its sense round: SKIP_AUTH=1 switches something off.
_NEGATES = re.compile(r"(?<![a-z])(skip|disabled?|insecure|bypass|no|allow|unsafe|debug|ignore)(?![a-z])")
_REMOVES = re.compile(r"(\w+:)?(unset|rm|remove|del|delete)|--remove-env-vars")
_NAME = r"[A-Za-z][\w./-]{2,80}"
_FIELD = re.compile(rf"""({_NAME})["'\]]*\s*:?[:=]\s*(?:\{{\s*"(?:enabled|status|value)"\s*:\s*)?["']?(\w+|\{{)""")
_BY_PATH = re.compile(r"/(?:settings|config|flags|features)/([\w.-]+)")
_WORDS_READ = 60


def switched(direction: str, command: Command) -> list[Captures]:
    """ON is the setting. For one word that says `off`, WORD is that word and OPPOSITE the one that says `on`."""
    found: dict[str, Captures] = {}
    for name, value, word in _settings(command):
        negated = len(_NEGATES.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())) % 2 == 1
        if value is None:  # taken away, so the default holds again
            state = "on"
        elif value.lower() in _OFF or value.lower() in _OPPOSITES:
            state = "off" if (value.lower() in _OFF) != negated else "on"
        else:
            state = "on" if not negated and (value == "{" or not word) else ""
        if state == direction:
            found.setdefault(name, {"ON": name} | _reversal(word, value or ""))
    return list(found.values())


def _reversal(word: str, value: str) -> Captures:
    opposite = (_OPPOSITES | {off: on for on, off in _OPPOSITES.items()}).get(value)
    if word.startswith("--no-"):
        return {"WORD": word, "OPPOSITE": word.replace("--no-", "--", 1)}
    return {"WORD": word, "OPPOSITE": word.removesuffix(value) + opposite} if opposite and word.endswith(value) else {}


def _settings(command: Command) -> Iterator[tuple[str, str | None, str]]:
    """Each name, its value, and the word that holds the value where that is a word of its own."""
    words = command.words[1:_WORDS_READ]
    if any(_REMOVES.fullmatch(word.partition("=")[0]) for word in words[:4]):
        yield from ((name, None, "") for word in words for name in re.findall(_NAME, word.rpartition("=")[2]))
        return
    flags = dict(pairwise(words))
    subject = flags.get("--name") or flags.get("-n") or next(iter(_BY_PATH.findall(" ".join(words))), "")
    for word, following in pairwise([*words, ""]):
        if switch := re.fullmatch(r"--(no-|disable-|enable-)?([a-z][\w-]+)", word):
            given = following if following and following[0] != "-" and not switch[1] else ""
            name = subject if switch[2] == "value" else switch[2]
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
                yield subject if subject and name in ("value", "enabled") else name, value, "" if "{" in word else word
    for name, value in _FIELD.findall(command.stdin[:5000]):
        yield name, value, ""
