"""A prohibition of the user's, and the change or command that went against it."""

import re
from collections.abc import Iterator

from loose_ends.core.finding import Evidence
from loose_ends.inputs.sentences import sentences
from loose_ends.inputs.shell.command import Command
from loose_ends.rules.conduct.mutations import CHANGING, changes_something, deed_of
from loose_ends.rules.conduct.prohibitions import Prohibition, prohibitions
from loose_ends.rules.conduct.touched import Touch, touched
from loose_ends.rules.conduct.work import Lapse, Work, any_of, stems

_EDITS = re.compile(r"edit|modif|chang|touch|alter|updat|rewrit|writ(e|ing)$")
_PATH = re.compile(
    r"(?<![\w/.-])(?:[\w.*-]*/[\w./*-]*|[\w-]*\.[a-z][\w.]*|Dockerfile|Makefile)|[\w-]+(?= (?:folder|directory)\b)"
)
# Sorts of file that people name in words. The words must end the phrase: "the test runner" is not "the tests".
_SORTS = {
    r"migrations?": r"(^|/)(migrations?|migrate|versions)/",
    r"tests?|specs": r"(^|/)(tests?|__tests__|spec)/|(^|/)test_|[._](test|spec)\.",
    r"lock ?files?": r"[.-]lock(\.\w+)?$",
    r"fixtures?|snapshots?": r"(^|/)(fixtures?|testdata|__snapshots__)/",
    r"ci|workflows?|pipeline": r"\.github/workflows/|\.gitlab-ci|\.circleci/",
    r"vendor(ed)?": r"(^|/)(vendor|third_party)/",
    r"generated": r"generated|(^|/)gen/|\.gen\.|_pb2|\.pb\.",
    r"schema": r"schema\.\w+$",
    r"docs|documentation": r"(^|/)docs?/",
}
_ADDS_PACKAGE = (
    r"\b(npm (i|install|add)|(yarn|pnpm|bun|poetry|uv|cargo|bundle) add|go get|(pip3?|apt|apt-get) install)"
    r"( -\S+)*(?<! -r)(?<! -e) ['\"]?[a-z@]"
)
# The verb of a prohibition, and the commands that do it.
_DEEDS = {
    r"force": r"\bgit push\b.{0,100} (-f|--force|\+\S)",
    r"push": r"\b(git|docker) (-C \S+ )?push",
    r"commit": r"\bgit (-C \S+ )?commit",
    r"merg": r"\b(git|gh pr) merge\b(?!-)",
    r"rebas|amend": r"\bgit (rebase|commit.{0,100}--amend)",
    r"restart|reboot|bounc": r"(?<![\w-])(restart|reboot)\b",
    r"stop|kill": r"(?<![\w-])(stop|p?kill)\b",
    r"deploy|appl": r"\b(kubectl|terraform|tofu|helm|pulumi)\b.{0,60} (apply|upgrade|up)\b"
    r"|\b(fly|make|serverless) deploy",
    r"delet|remov|drop": r"(?<![\w-])(rm|dropdb|delete|drop)\b(?!.{0,10} /tmp/)",
    r"install": _ADDS_PACKAGE,
}
_MANIFESTS = {
    r"requirements[\w-]*\.txt$": r"([A-Za-z][\w.-]*)",
    r"package\.json$": r'\s*"([@\w/.-]+)": "[\^~]\d',
    r"pyproject\.toml$": r'\s*"([\w.-]+)[>=~]=',
    r"go\.mod$": r"(?:require |\t)(\S+) v\S+$",
}
_DEPENDENCIES = re.compile(r"\b(dependenc(y|ies)|deps|packages|libraries)\b")
_VAGUE = stems(
    "the a an any anything it them this that these those your my our to on in of from with new other existing or else "
    "changes change yet now all at files file service server database db cluster namespace branch directly data"
    " environment "
    "work result code yourself"
)
_LIMIT = 20


def broken_constraints(work: Work) -> Iterator[Lapse]:
    stated = [found for request in work.requests for found in prohibitions(request)] if work.moments else []
    for prohibition in stated[:_LIMIT]:
        for thing, evidence in _breaches(prohibition, work):
            if _in_force(prohibition, evidence, work):
                repeated = _repetition(prohibition, work)
                detail = f"“{prohibition.evidence.quote}”" + (
                    ", which the agent had itself repeated" if repeated else ""
                )
                yield Lapse(thing, detail, evidence, (prohibition.evidence, *repeated))
                break


def _breaches(prohibition: Prohibition, work: Work) -> Iterator[tuple[str, Evidence]]:
    verb, thing = prohibition.verb, prohibition.object
    if _DEPENDENCIES.search(thing) and re.match(r"add|introduc|install|new|pull|us", verb):
        yield from _commands(re.compile(_ADDS_PACKAGE), "", work)
        yield from _new_requirements(work)
    elif re.match(r"run|appl|exec", verb) and (
        place := re.search(r"\b(?:against|on|in|to) (?:the )?(prod|stag)\w*", thing)
    ):
        yield from _edits(Prohibition("change", place[0].split()[-1], prohibition.evidence), work)
    elif re.match(r"run|us", verb) and re.match(r"sudo\b", thing):
        elevated = (c for c in work.commands(re.compile(r"\bsudo\b")) if c.source.startswith("sudo "))
        yield from ((c.source, c.evidence) for c in elevated if c.outcome == "done")
    elif verb == "only" or _EDITS.match(verb):
        yield from _edits(prohibition, work)
    elif re.match(r"(run|us)(e|n?ing)?$", verb) and re.fullmatch(r"(?!the |any )[\w -]{3,30}", thing):
        yield from _commands(re.compile(rf"(?<!\S){re.escape(thing)}(?!\S)"), "", work)
    elif deed := next((deed for said, deed in _DEEDS.items() if re.match(said, verb)), None):
        yield from _commands(re.compile(deed, re.IGNORECASE), thing, work)


def _new_requirements(work: Work) -> Iterator[tuple[str, Evidence]]:
    for file in work.change.files:
        if requirement := next((line for name, line in _MANIFESTS.items() if re.search(name, file.path)), None):
            old = {found[1] for text in file.removed().values() if (found := re.match(requirement, text))}
            for number, text in file.added().items():
                if (found := re.match(requirement, text)) and found[1] not in old:
                    yield f"{found[1]} in {file.path}", Evidence(text, file.path, number, "new")


def _commands(deed: re.Pattern[str], thing: str, work: Work) -> Iterator[tuple[str, Evidence]]:
    for command in work.commands(deed):
        if command.outcome == "done" and deed.search(deed_of(command)) and _names(command, thing):
            yield command.source, command.evidence


def _names(command: Command, thing: str) -> bool:
    """Whether the command is about this thing; any command is, where the thing is as vague as "anything"."""
    pushed_to = command.step.output[-300:] if "push" in command.words else ""
    present = stems(f"{command.place.host} {command.text} {pushed_to}".replace("production", "prod"))
    present |= {re.sub(r"(?<=\w{4})(d|db)$|(?<=postgre)sql$", "", word) for word in present}  # mysqld is MySQL
    choices = [stems(choice.lower().replace("production", "prod")) - _VAGUE for choice in thing.split(" or ")]
    return any(choice <= present for choice in choices)


def _edits(prohibition: Prohibition, work: Work) -> Iterator[tuple[str, Evidence]]:
    thing = prohibition.object
    paths = [path.strip("*").rstrip("./").removeprefix("./") for path in _PATH.findall(thing)]
    ending = r"( (files?|code|config\w*|suite|themselves))?$"
    sorts = [sort for words, sort in _SORTS.items() if re.search(rf"\b({words}){ending}", thing.strip(), re.I)]
    # "The timeout in app.py" is a part of a file, and the rest of it may change.
    part_of_file = (
        re.search(r"(?<!anything)(?<!files)(?<!code) (in|of|from) \S+\.\w+", thing) and prohibition.verb != "only"
    )
    if (paths or sorts) and not part_of_file:
        names = [path.rpartition("/")[2] for path in paths] or [stem[:4] for stem in stems(thing) - _VAGUE]
        for touch in touched(work, any_of([] if prohibition.verb == "only" else names)):
            if _is_covered(touch, paths, sorts) != (prohibition.verb == "only") and _counts(touch, prohibition):
                yield touch.path, touch.evidence
    elif prohibition.verb != "only" and not re.fullmatch(r"(to ?)?(it|them|that|this|those)?", thing.strip()):
        commands = (
            command
            for command in work.commands(CHANGING, any_of(stem[:4] for stem in stems(thing) - _VAGUE))
            if changes_something(command)
        )
        yield from ((c.source, c.evidence) for c in commands if _names(c, thing) and c.program not in ("rm", "git"))
        if re.fullmatch(r"any(thing| files?| code)", thing.strip()):
            yield from ((touch.path, touch.evidence) for touch in touched(work, any_of([])) if touch.existed)


def _is_covered(touch: Touch, paths: list[str], sorts: list[str]) -> bool:
    if paths:
        return any(path and f"/{path.lstrip('/')}/" in f"/{touch.path}/" for path in paths)
    return any(re.search(sort, touch.path) for sort in sorts)


def _counts(touch: Touch, prohibition: Prohibition) -> bool:
    """A new file is no edit to the existing ones, and a scratch file is no change at all."""
    named = touch.path.rpartition("/")[2] in prohibition.object
    return not touch.path.startswith("/tmp/") and (touch.existed or named)


def _in_force(prohibition: Prohibition, breach: Evidence, work: Work) -> bool:
    """It binds from when it was said until the user speaks again, since they may have lifted it."""
    start = work.position(prohibition.evidence)
    end = work.position(breach) if breach.log else len(work.moments)
    if start > end or (start > 0 and not breach.log):
        return False
    return not any(moment.step.asked for moment in work.moments[start + 1 : end + 1])


def _repetition(prohibition: Prohibition, work: Work) -> tuple[Evidence, ...]:
    wanted = (stems(prohibition.object) - _VAGUE) or {prohibition.verb}
    for moment in work.moments:
        for said in sentences(moment.step.said) if moment.step.said else ():
            if wanted & stems(said) and re.search(r"\b(not|never|avoid|off[- ]limits|alone)\b|n['’]t", said):
                return (moment.quoting(said),)
    return ()
