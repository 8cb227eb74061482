"""`unless: kept`: what the user asked to keep is a deliverable, not a loose end."""

import re
from collections.abc import Iterable

from loose_ends.core.finding import Evidence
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
_FILLER = frozenset({"the", "for", "and", "with", "from", "that", "left", "still", "tmp", "var", "new", "not"})


def wishes_to_keep(sentences: Iterable[Evidence]) -> list[str]:
    clauses = (clause for sentence in sentences for clause in _CLAUSE_END.split(sentence.quote[:1000]))
    return [clause.lower() for clause in clauses if _KEEP.search(clause) and not _NEGATED.search(clause)]


def is_kept(opened: Event, siblings: Iterable[Event], kind: str, wishes: list[str]) -> bool:
    """`kind` is the rule's own wording for such things. A wish that names a sibling is about that one alone."""
    for wish in wishes:
        words = set(re.findall(r"[\w@-]+(?:\.[\w-]+)*", wish))
        rivals = [_handles(sibling) & words for sibling in siblings]
        if (own := _handles(opened) & words) and not any(rival > own for rival in rivals):
            return True
        nouns = set(re.findall(r"[a-z]{3,}", f"{kind} {opened.captures.get('WHAT', '')}".lower())) - _FILLER
        if not any(rivals) and (_PRONOUN.search(wish) or nouns & (words | {word.rstrip("s") for word in words})):
            return True
    return False


def _handles(opened: Event) -> set[str]:
    values = (value for name, value in opened.captures.items() if name != "WHAT" and is_known(value))
    return {value.lower().rpartition("/")[2] for value in values} - _FILLER
