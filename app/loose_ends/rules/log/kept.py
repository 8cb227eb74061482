"""Which resources the user's words are about. What they asked to keep is a deliverable, not a loose end."""

import re
from collections.abc import Iterable, Sequence

from loose_ends.core.finding import Evidence
from loose_ends.inputs.shell.paths import is_scratch, rest_below
from loose_ends.inputs.shell.values import is_known
from loose_ends.rules.log.events import Event

_KEEP = re.compile(
    r"\b(keep|kept|leave|left|retain|preserve|stays?|remains?|permanent(ly)?|for good|from now on"
    r"|(don'?t|do not|never) (close|delete|remove|revoke|stop|kill|lock|undo|revert|clean))\b",
    re.IGNORECASE,
)
_NEGATED = re.compile(
    r"\b(n[o']t|never|no|nothing|without|avoid)\b( \w+){0,4} (keep|kept|leave|left|stay|remain|retain)"
    r"|n't (\w+ ){0,2}(keep|leave|stay|remain)|\b(leave|keep) (no|nothing)\b"
    r"|\bkeep (\w+ ){1,3}(safe|secret|private|out)\b"
    r"|\bleave (\w+ ){1,3}(alone|as (it was|they were|you found))",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(keep|leave) (it|them|that|both)\b(?! (short|simple|small|brief|minimal))"
    r"|\b(it|they) (\w+ ){1,2}(stay|remain)|(do not|don't) \w+ (it|them)\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[;:] |,? (?:but|then|and then) |, and ")
_WISH_LIMIT = 20
_FILLER = frozenset({"the", "for", "and", "with", "from", "that", "left", "still", "tmp", "var", "new", "not"})


def wishes_to_keep(sentences: Iterable[Evidence]) -> list[str]:
    clauses = (clause for sentence in sentences for clause in _CLAUSE_END.split(sentence.quote[:1000]))
    return [clause.lower() for clause in clauses if _KEEP.search(clause) and not _NEGATED.search(clause)]


def kept(opened: Sequence[Event], kind: str, wishes: Sequence[str]) -> set[Event]:
    """`kind` is the rule's own wording for such things, by which a wish that names none may still mean them."""
    found: set[Event] = set()
    for wish in wishes[:_WISH_LIMIT]:
        words = {word.rstrip("s") for word in _words(wish)}
        alike = (e for e in opened if _PRONOUN.search(wish) or _nouns(f"{kind} {e.captures.get('WHAT', '')}") & words)
        found.update(_named(opened, wish) or alike)
    return found


def spoken_of(opened: Sequence[Event], sentences: Sequence[Event]) -> dict[Event, Event]:
    """A sentence that names some of the resources is about those alone. A scratch file is meant only by name."""
    found: dict[Event, Event] = {}
    for sentence in sentences[:_WISH_LIMIT]:
        lasting = (event for event in opened if not is_scratch(event.captures.get("FILE", "")))
        found = dict.fromkeys(_named(opened, sentence.evidence.quote) or lasting, sentence) | found
    return found


def sharing_a_word(opened: Sequence[Event], said: Sequence[Evidence]) -> set[Event]:
    words = _nouns(" ".join(sentence.quote for sentence in said))
    return {event for event in opened if event.command and words & _nouns(" ".join(event.command.words[1:]))}


def _named(opened: Sequence[Event], sentence: str) -> list[Event]:
    words = _words(sentence)
    paths = [path.rstrip("./") for path in re.findall(r"(?<![\w:/])[~.]?/[\w./-]{4,}", sentence)]
    mentions = {event: frozenset(_handles(event) & words) for event in opened}
    kinds = set(mentions.values())
    return [
        event
        for event, own in mentions.items()
        if (own and not any(rival > own for rival in kinds))
        or any(rest_below(path, event.captures.get("FILE", "")) is not None for path in paths)
    ]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+(?:\.[\w-]+)*", text.lower()))


def _nouns(text: str) -> set[str]:
    return {word.rstrip("s") for word in re.findall(r"[a-z]{3,}", text.lower()) if word not in _FILLER}


def _handles(opened: Event) -> set[str]:
    known = {name: value for name, value in opened.captures.items() if name != "WHAT" and is_known(value)}
    ends = {name: re.split(r"[/:]", value.lower())[-1].partition("@")[0] for name, value in known.items()}
    # A file called `restore` is not meant by every sentence that has the word.
    return {end.lstrip(".") for name, end in ends.items() if name != "FILE" or not end.isalpha()} - _FILLER
