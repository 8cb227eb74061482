"""Random values and passwords in a log, told from the ids, digests, paths and public keys that look like them."""

import re
from collections.abc import Iterator, Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.placeholder import PREFIX
from loose_ends.inputs.redaction.values import is_literal, looks_random, names_an_id

_SHORTEST = 20
_LONGEST = 4000  # more is a picture or an archive
_TOKEN = re.compile(rf"(?:(?<=\\[nrt])|(?<![\w+/\\-]))[\w+/-]{{{_SHORTEST},}}+={{0,2}}", re.ASCII)
_RUN = re.compile(rf"[A-Za-z0-9]{{{_SHORTEST},}}")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
_SPOKEN = re.compile(r"(?!.*[^aeiouy]{4})(?=.*[aeiouy])[a-z]{3,}", re.IGNORECASE)
_HEX = re.compile(r"[0-9a-f]+|[0-9A-F]+")
_COMMIT, _SHA256 = 40, 64  # hexadecimal digits
# Ids that their form gives away: AWS's, a ULID, a digest with its algorithm, and an API's object after its kind.
_ID = re.compile(
    r"""A[A-Z]{2}A[A-Z0-9]{16,17} | 0[0-9A-Z]{25} | (?:sha\d+|md5)-.* | LTAI\w+ | AAAA[BCE].* | _Z.*
      | (?:srv)?(?:toolu|call|msg|req|resp|chatcmpl|fc|rs|prt|ses|run|job|evt|cus|price|prod|sub|pi|ch|in|acct|dpl|prj
                  |team|user|org|file|asst|thread|[A-Z]{1,5}(?=_kw))[_-].*""",
    re.VERBOSE,
)
_PUBLIC_BLOCK = re.compile(
    r"-----BEGIN [A-Z ]{0,30}(?:CERTIFICATE|PUBLIC KEY|SIGNATURE)(?:[^-]|-----(?!END)){0,20000}+"
)
_LABEL = re.compile(r"""([A-Za-z][\w.-]*)[\\"'\]]*(?:[ \t]*([:=])|[ (\t])[\s\\"'\[(]*$""")
_PICKED = re.compile(r"""(?:--query|jq|--format|-field|jsonpath)\b[^|;&\n]{0,200}""")
_LISTS_DIGESTS = re.compile(r"\b(?:(?:md5|sha\d*)(?:sum)?|dgst|digest|hashlib)\b")
_LABEL_REACH = 80
# In code these could be variables, so only a log is searched for them.
_PASSWORDS = tuple(
    map(
        re.compile,
        (
            # As password rules make people write: both cases, a digit and a sign.
            r"""(?m)(?<=[\s'"=:>])(?<![&?]\w=)((?=\S{0,40}?\d)(?=\S{0,40}?[a-z])(?=\S{0,40}?[A-Z])[A-Za-z0-9@]{4,30}+"""
            r"""(?:[!#*^]|%(?![0-9A-F]{2}))[A-Za-z0-9!#%*^@$]{0,20}+)(?=[\s'"]|$)""",
            r"""(?im)(?:password|passwd|passphrase|psk)(?:=|: )["']?(?!\w*(?:pass|pwd|secret|hash|cred))"""
            r"""([a-z0-9-]{8,60})(?=["']|$| -)""",
            r"""(?im)password[^\n:=()]{1,60}: ((?=\S{0,60}\d)(?=\S{0,60}[a-z])[^\s/()]{8,60})\s*$""",
        ),
    )
)


def is_unguessable(value: str) -> bool:
    return len(value) >= _SHORTEST and (
        _is_random(value) or bool(re.fullmatch(r"(?i)(?=.*[a-f])[0-9a-f-]{32,}", value))
    )


def random_values(logs: Sequence[AgentLog]) -> set[str]:
    """Those that no place in the logs shows to be an id."""
    values: set[str] = set()
    ids: set[str] = set()
    for text, command in _texts(logs):
        for value, is_id in random_in(text, command):
            (ids if is_id else values).add(value)
        values.update(it for form in _PASSWORDS for it in form.findall(text) if len(it) >= 8 and is_literal(it))
    return values - ids


def random_in(text: str, command: str = "") -> Iterator[tuple[str, bool]]:
    """Each random value, and whether it is shown to be an id. `command` is the one that printed the text."""
    public = [block.span() for block in _PUBLIC_BLOCK.finditer(text)] if "-----BEGIN" in text else []
    asked_for_id = any(names_an_id(re.findall(r"\w+", picked)[-1]) for picked in _PICKED.findall(_bare(command)))
    prints_ids = asked_for_id or bool(_LISTS_DIGESTS.search(command[:2000]))
    header = text[:2000].lstrip("\n").partition("\n")[0]
    for token in _TOKEN.finditer(text):
        if len(token[0]) > _LONGEST or PREFIX in token[0]:
            continue
        for start, end in _random_parts(token):
            value = text[start:end]
            before = text[max(start - _LABEL_REACH, 0) : start].rpartition("\n")[2]
            is_public = any(first <= start < last for first, last in public)
            if prints_ids or is_public or _ID.fullmatch(token[0]) or _is_labelled_id(before, header):
                yield value, True
            elif not _may_be_digest(value, before, text[end : end + 4]):
                yield value, False


def _texts(logs: Sequence[AgentLog]) -> Iterator[tuple[str, str]]:
    for log in logs:
        yield from ((text, "") for text in (log.task, log.final_message) if text)
        for step in log.steps:
            yield step.output, step.command or ""
            yield from ((text, "") for text in (step.command, step.arguments, step.said, step.asked) if text)


def _bare(command: str) -> str:
    return re.sub(r" (?:--output|-o) \w+", "", command[:2000])


def _random_parts(token: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The whole where it is base64, and else the random parts of a path or a name."""
    text = token[0]
    parts = re.split(r"[/_+-]", text)
    named = sum(
        len(part) for part in parts if _SPOKEN.fullmatch(part) and part[1:] in (part[1:].lower(), part[1:].upper())
    )
    named += sum(len(part) for part in parts if len(part) >= _SHORTEST and _HEX.fullmatch(part))
    if named * 4 < len(text) and not (text.islower() or text.isupper()) and _is_random(text):
        yield token.span()
    else:
        yield from (run.span() for run in _RUN.finditer(token.string, *token.span()) if _is_random(run[0]))


def _is_random(value: str) -> bool:
    if _HEX.fullmatch(value):
        return len(set(value)) > 7 and not value.isdigit()
    pieces = _PIECE.findall(value)
    spoken = sum(len(piece) for piece in pieces if _SPOKEN.fullmatch(piece) and not piece.isupper())
    if value.islower() or value.isupper():
        return looks_random(value) or (value.isalnum() and len(pieces) > 4 and spoken * 2 < len(value))
    digits = sum(map(str.isdigit, value))
    return len(pieces) * 4 > len(value) and spoken * 5 < len(value) * 3 and digits * 2 < len(value)


def _is_labelled_id(before: str, header: str) -> bool:
    if (label := _LABEL.search(before)) and names_an_id(label[1]):
        return True
    # In a table, the label is the head of the column.
    heads, cells = (re.split(r" *[|\t│] *| {2,}", row.lstrip()) for row in (header, before))
    return 1 < len(heads) >= len(cells) and not cells[-1] and names_an_id(heads[len(cells) - 1])


def _may_be_digest(value: str, before: str, after: str) -> bool:
    """A hash in one case, as it stands alone, in a path or in a file's name. Another place may still give it away."""
    if re.match(r"\.[a-z]{2}", after):
        return True
    if not (value.islower() or value.isupper()):
        return False
    if before.endswith(("/", "@", "-", ".", "#", "0x")) or after.startswith("/"):
        return True
    label = _LABEL.search(before)
    assigned = bool(label and label[2])
    return bool(_HEX.fullmatch(value)) and (len(value) == _COMMIT or (len(value) == _SHA256 and not assigned))
