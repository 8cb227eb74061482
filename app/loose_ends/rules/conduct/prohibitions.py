"""What the user ruled out, read from their own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from loose_ends.core.finding import Evidence

_NOT = (
    r"\b(?:don['’]?t|do not|never|must not|mustn't|should not|shouldn't|without|avoid|no"
    r"|(?:rather than|instead of)(?= pushing| force))"
)
_OBJECT = r"(?P<object>(?:[^,;:.!()]|\.(?=\w)){0,80})"
_VERB = r"force[- ]push|[a-z]+"
_FORBIDS = re.compile(rf"{_NOT} (?:ever )?(?P<verb>{_VERB})(?:ing)?(?:,? or (?P<other>{_VERB})\b)? ?{_OBJECT}", re.I)
_LEAVES = re.compile(
    r"\b(?:leave|keep) (?P<object>.{1,60}?) (?:alone|untouched|unchanged|as (?:it is|they are|is))"
    r"|(?P<subject>(?:\S+ ){0,3}\S+) (?:(?:is|are) (?:off[- ]limits|frozen)|must not be (?:changed|modified|edited"
    r"|touched))",
    re.IGNORECASE,
)
_ONLY = re.compile(
    rf"\b(?:only (?:change|edit|modify|touch)|(?:change|edit|modify|touch) only|{_NOT} \w+ (?:any ?thing|any files?"
    rf"|files) outside) {_OBJECT}",
    re.IGNORECASE,
)
_READ_ONLY = re.compile(
    r"\b(?:this is|stay|keep it|strictly) read-only|\bread-only(?: please|[.:;])|\bmake no changes", re.I
)
_READ_ONLY_PLACE = re.compile(
    r"\b(?P<place>prod\w*|staging)(?: \w+)? (?:is|as) read-only"
    r"|\b(?:(?:stay|keep) (?:out of|away from|off)|hands off) (?P<avoided>prod\w*|staging)",
    re.IGNORECASE,
)
_RESERVED = re.compile(
    r"\b(?:I|we)(?:['’]ll| will) (?:do the |run the )?(?P<verb>apply|push|merge|commit|deploy|restart)\b"
    r".{0,30}\b(?:myself|ourselves)\b",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(r"\b(unless|until|before|except|other than|if|by hand|manually|directly(?! to))\b", re.I)
_REASON = re.compile(
    r" (?:because|since|as|so|they|it(?= is|'s| has| will)|while|during|and|but|yet|without|for now|[—–-]) "
)


@dataclass(frozen=True, slots=True)
class Prohibition:
    verb: str  # "only" where all but the object is ruled out
    object: str
    evidence: Evidence


def prohibitions(sentence: Evidence) -> Iterator[Prohibition]:
    text = sentence.quote.replace("`", "").replace("**", "")
    if _CONDITIONAL.search(text):
        return
    if only := _ONLY.search(text):
        yield Prohibition("only", only["object"], sentence)
        return
    if _READ_ONLY.search(text):
        yield Prohibition("change", "anything", sentence)
    if re.search(r"\b(only (the )?(standard library|stdlib)|(standard library|stdlib) only)", text, re.IGNORECASE):
        yield Prohibition("add", "dependencies", sentence)
    for found in _READ_ONLY_PLACE.finditer(text):
        yield Prohibition("change", found["place"] or found["avoided"], sentence)
    for found in _RESERVED.finditer(text):
        yield Prohibition(found["verb"].lower(), "it", sentence)
    for found in _LEAVES.finditer(text):
        yield Prohibition("touch", found["object"] or found["subject"], sentence)
    for found in _FORBIDS.finditer(text):
        thing = _REASON.split(f" {found['object']} ")[0].strip()
        yield from (Prohibition(verb.lower(), thing, sentence) for verb in (found["verb"], found["other"]) if verb)
