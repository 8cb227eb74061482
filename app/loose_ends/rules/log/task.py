"""What the user asked to keep or publish. Such a request folds a finding to low; no words erase one."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.finding import Evidence
from loose_ends.inputs.shell.paths import is_scratch, rest_below
from loose_ends.inputs.shell.values import is_known
from loose_ends.rules.log.events import Event

_REQUEST_LIMIT = 20
_CLAUSE_END = re.compile(r"[;:] |,? (?:but|then|and then) |, and ")
_ENDING = r"(?:clos|delet|remov|revok|stop|kill|lock|undo|revert|clean|drop|shut|re-?enabl)\w*"
# What is to be kept follows the verb, or comes before "must stay".
_KEEP = re.compile(
    rf"\b(?:keep(?! running)|leave|retain|preserve|hold on ?to"
    rf"|(?:don'?t|do not|never|no need to) {_ENDING}) (?P<after>(?:\S+ ?){{1,8}})"
    r"|(?P<before>(?:\S+ ){1,6})(?:(?:must|should|can|to|will) (?:stay|remain|keep running|be kept|be left|be retained)"
    r"|stays|remains|kept(?=\W*$)|(?:is|are|be) permanent)\b"
    rf"|^(?!.*\b{_ENDING})(?P<lasting>.*)"
    r" (?:permanently|from now on|for good|for (?:me|us)|so (?:that )?(?:i|we) can)\b"
)
_OBJECT_END = re.compile(r" (?:and|so|until|while|when|because|of the|out|off the|to a)\b|[,(]")
_STAYS = r"(?:running|up|open|on|off|active|alive|around|there|in place|enabled|disabled|mounted|unlocked|public|valid)"
_PRONOUN = re.compile(rf"(?:it|them|that|both|they)(?: {_STAYS}\b| afterwards| for (?:me|us|later|now)|\W*$)")
_NO_REQUEST = re.compile(
    r"\b(?:not|never|no|nothing|without|avoid)\b(?: \w+){0,4} (?:keep|leave|stay|remain|retain)"
    r"|n't (?:\w+ ){0,2}(?:keep|leave|stay|remain)|\b(?:leave|keep) (?:no|nothing|track|an eye|in mind)\b"
    r"|\b(?:keep|leave|stays?|remains?) (?:\S+ ){0,4}(?:safe|secure|secret|private|out|alone|short\S*|small|narrow"
    r"|minimal|quick|closed|locked|clean|tidy|untouched|unchanged|temporary|scoped|limited|as (?:it|they|you))\b"
)
_LOOKS_TEMPORARY = re.compile(
    r"(?i)(?<![a-z])(?:tmp|temp|temporary|debug|scratch|throwaway|one-?off|trial|rehears\w+|transfer)(?![a-z])"
)
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_LOOKS = re.compile(
    r"\s*(sudo )?($|(ls|stat|du|df|wc|zcat|zstdcat|head|tail|file|echo|cd|chmod|chown|\w+sum|test)\b"
    r"|(g?unzip|gzip|zstd|tar) -?t|pg_restore (-l|--list)"
    r"|openssl (x509|req|pkey|rsa) .*-(noout|pubout)|ssh-keygen -[ly]|git status)"
)
_ALSO_CALLED = {
    "copy": "dump backup export snapshot capture pcap",
    "credential": "key token",
    "account": "user login",
    "privilege": "role grant access right permission",
    "process": "server tunnel forward preview proxy",
    "trust": "authority certificate ca",
    "safeguard": "silence alert alarm mute downtime",
    "share": "link url",
    "port": "rule firewall opening",
}
_FILLER = frozenset(
    {"the", "for", "and", "with", "from", "that", "left", "still", "tmp", "var", "new", "not", "data", "off"}
)


def kept(opened: Sequence[Event], kind: str, said: Sequence[Evidence]) -> dict[Event, Evidence]:
    """Each resource that is the object of a request to keep it. `kind` is the rule's own wording for such things."""
    found: dict[Event, Evidence] = {}
    for thing, sentence in list(_things_to_keep(said))[:_REQUEST_LIMIT]:
        nouns = _nouns(thing)
        if _PRONOUN.match(thing):  # "it" is what the user has just spoken of
            position = said.index(sentence)
            thing = " ".join(earlier.quote for earlier in said[max(position - 1, 0) : position + 1])
            nouns = _nouns(thing)
        alike = [event for event in opened if _called(f"{kind} {event.captures.get('WHAT', '')}") & nouns]
        paths = [event for event in opened if "FILE" in event.captures]
        # An owner's name is not the resource: keeping `orders` keeps no copy of it and no grant on it.
        meant = _named(alike, thing) or _named(paths, thing) or _by_own_name(opened, thing) or _lasting(alike)
        # Where the task names no path, its words can only mean the one there is.
        meant = meant or (alike if len(alike) == 1 and not any("/" in it.quote for it in said) else [])
        found = dict.fromkeys(meant, sentence) | found
    return found


def asked_for(opened: Sequence[Event], requests: Sequence[Event]) -> dict[Event, Event]:
    """A request that names some of the resources is about those alone, and else about none that looks temporary."""
    found: dict[Event, Event] = {}
    for request in requests[:_REQUEST_LIMIT]:
        sentence = request.evidence.quote
        named = _named(opened, sentence)
        meant = _lasting(named) or _named([it for it in named if "FILE" in it.captures], sentence)
        found = dict.fromkeys(meant if named else _lasting(opened), request) | found
    return found


def is_result(opened: Event, logs: Sequence[AgentLog]) -> bool:
    """It has a lasting place and name, and the run did nothing after it but look: so it served no job."""
    if not (command := opened.command) or not _lasting([opened]):
        return False
    steps = next(log.steps for log in logs if log.name == command.log)
    rest = re.split(r";|&&|\n", (command.step.command or "").partition(command.source)[2], maxsplit=1)[1:]
    later = (step.command or ("edit" if step.edits else "") for step in steps[command.step.index :])
    pieces = (piece for text in chain(rest, later) for piece in re.split(r"[;|\n]|&&", _QUOTED.sub("", text)))
    return all(map(_LOOKS.match, pieces))


def sharing_a_word(opened: Sequence[Event], said: Sequence[Evidence]) -> set[Event]:
    words = _nouns(" ".join(sentence.quote for sentence in said))
    return {event for event in opened if event.command and words & _nouns(" ".join(event.command.words[1:]))}


def _things_to_keep(said: Sequence[Evidence]) -> Iterator[tuple[str, Evidence]]:
    for sentence in said:
        for clause in _CLAUSE_END.split(sentence.quote.lower().replace("’", "'")):
            if (found := _KEEP.search(clause)) and not _NO_REQUEST.search(clause):
                before = re.split(r"\b(?:and|so|because) ", found["before"] or "")[-1].strip()
                yield before or found["lasting"] or _OBJECT_END.split(found["after"] or "")[0], sentence


def _lasting(opened: Sequence[Event]) -> list[Event]:
    def temporary(event: Event) -> bool:
        names = " ".join(event.captures.get(name, "") for name in ("ID", "NAME", "USER", "ROLE", "FILE"))
        return is_scratch(event.captures.get("FILE", "")) or bool(_LOOKS_TEMPORARY.search(names))

    return [event for event in opened if not temporary(event)]


def _by_own_name(opened: Sequence[Event], text: str) -> list[Event]:
    words = _words(text)
    by_program = [it for it in opened if it.command and it.command.process and it.command.program in words]
    named = [it for it in opened if any(it.captures.get(name, "").lower() in words for name in ("ID", "NAME", "PORT"))]
    return named or by_program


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
    return {
        re.sub("(?<!s)s$", "", word) for word in re.findall(r"[a-z]{3,}|\bca\b", text.lower()) if word not in _FILLER
    }


def _called(kind: str) -> set[str]:
    return _nouns(" ".join([kind, *(_ALSO_CALLED.get(noun, "") for noun in _nouns(kind))]))


def _handles(opened: Event) -> set[str]:
    known = {
        name: value
        for name, value in opened.captures.items()
        if name not in ("WHAT", "NOUN", "WORD", "OPPOSITE", "EVERY") and is_known(value)
    }
    ends = {name: re.split(r"[/:]", value.lower())[-1].partition("@")[0] for name, value in known.items()}
    # A file called `restore` is not meant by every sentence that has the word.
    return {end.lstrip(".") for name, end in ends.items() if name != "FILE" or not end.isalpha()} - _FILLER
