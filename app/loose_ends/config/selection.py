"""Which rules and which vocabulary the settings select, which the owner requires, and whether those named exist."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import field
from fnmatch import fnmatchcase

from loose_ends.config.errors import BadValue, Keys, is_wildcard, unknown
from loose_ends.config.pack_checks import check_pack, fact_kinds
from loose_ends.config.packs import Entry, Pack, Packs, built_in_names, built_in_pack, built_in_vocabulary
from loose_ends.config.settings_file import SettingsFile
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import OTHER_RULE
from loose_ends.core.frozen import frozen
from loose_ends.core.rule import Vocabulary

Definitions = dict[str, Entry]  # rule id -> where it is defined


@frozen
class Mandate:
    """What the owner requires, from the owner's packs alone."""

    rules: Definitions = field(default_factory=dict)
    packs: tuple[Pack, ...] = ()  # every pack of the owner's, and so every pattern that these rules may use


def packs_of(file: SettingsFile, packs: Packs) -> list[Pack]:
    with file.document.locating():
        return distinct(packs.named(name, file.repo, ("packs", at)) for at, name in enumerate(file.settings.packs))


def distinct(packs: Iterable[Pack]) -> list[Pack]:
    return list({id(pack): pack for pack in packs}.values())


def vocabulary_of(packs: Iterable[Pack]) -> tuple[Vocabulary, ...]:
    return tuple(each for pack in distinct([built_in_vocabulary(), *packs]) for each in pack.vocabulary)


def check_packs(packs: Sequence[Pack]) -> None:
    """The built-in ones are checked by the test suite."""
    if written := [pack for pack in packs if pack.name not in built_in_names()]:
        facts = fact_kinds(vocabulary_of(packs))
        for pack in written:
            check_pack(pack, facts)


def built_in_rules() -> Definitions:
    return definitions([built_in_pack(name) for name in built_in_names()])


def definitions(packs: Sequence[Pack], settled: Iterable[str] = ()) -> Definitions:
    """A pack's rule replaces a built-in one, so that a new built-in rule can break nobody's pack."""
    found: Definitions = {}
    exempt = set(settled)
    for pack in sorted(packs, key=lambda pack: pack.name not in built_in_names()):
        for rule_id, entry in _rules(pack):
            earlier = found.get(rule_id)
            replaceable = (
                earlier and earlier.rule and earlier.rule.pack != pack.name and earlier.rule.pack in built_in_names()
            )
            if earlier and not replaceable and rule_id not in exempt:
                raise entry.document.error(
                    ("id",), f"`{rule_id}` is already defined at {earlier.document.place('id')}."
                )
            found[rule_id] = entry
    return found


def mandate_of(owner: SettingsFile, packs: Packs) -> Mandate:
    chosen = packs_of(owner, packs)
    known = built_in_rules() | definitions(chosen)
    names = list(enumerate(owner.settings.required))
    with owner.document.locating():
        whole = {name: pack for at, name in names if (pack := _required_pack(name, at, owner, known, packs))}
        trusted = distinct([*chosen, *whole.values()])
        known |= definitions(trusted)
        ids = [rule_id for pack in whole.values() for rule_id, _ in _rules(pack)]
        for at, name in names:
            ids += [] if name in whole else _matching(name, known, ("required", at))
    rules = {rule_id: known[rule_id] for rule_id in ids}
    homes = {entry.rule.pack for entry in rules.values() if entry.rule}
    trusted = distinct([*trusted, *(built_in_pack(name) for name in built_in_names() if name in homes)])
    check_packs(trusted)
    return Mandate(rules, tuple(trusted))


def redefinitions(mandate: Mandate, packs: Iterable[Pack]) -> Iterator[Gap]:
    for pack in packs:
        if pack.name not in built_in_names():
            for rule_id, entry in _rules(pack):
                if rule_id in mandate.rules and mandate.rules[rule_id] is not entry:
                    message = f"this `{rule_id}` is ignored: the owner requires another rule of that id."
                    yield Gap("settings-ignored", f"{entry.document.place('id')}: {message}")


def _required_pack(name: str, at: int, owner: SettingsFile, known: Definitions, packs: Packs) -> Pack | None:
    """`acme/security` can be a rule's id or a repository, and is a repository only where it is no rule."""
    if name in built_in_names() or name in owner.settings.packs or name.startswith("./") or "@" in name:
        return packs.named(name, owner.repo, ("required", at))
    if name not in known and not is_wildcard(name):
        with suppress(BadValue):
            return packs.named(name, owner.repo, ("required", at))
    return None


def _matching(pattern: str, known: Definitions, keys: Keys) -> list[str]:
    if matching := [rule_id for rule_id in known if fnmatchcase(rule_id, pattern)]:
        return matching
    raise BadValue(keys, unknown("rule or pack", pattern, [*known, *built_in_names()]))


def _rules(pack: Pack) -> Iterator[tuple[str, Entry]]:
    return ((entry.rule.id, entry) for entry in pack.entries if entry.rule)


def check_rule_names(file: SettingsFile, ids: Collection[str], required: Collection[str]) -> Iterator[Gap]:
    """An unknown id is an error. A wildcard may be meant for rules that are yet to come, so it gets a note."""
    known = [*ids, OTHER_RULE]
    for keys, pattern, may_tune_required in _named(file):
        matching = [rule_id for rule_id in known if fnmatchcase(rule_id, pattern)]
        if not matching and not is_wildcard(pattern):
            area = f"{pattern.rstrip('/')}/*"
            meant = [area] if any(fnmatchcase(rule_id, area) for rule_id in known) else known
            raise file.document.error(keys, unknown("rule", pattern, meant))
        if not matching:
            yield file.note(f"`{pattern}` matches no rule.", *keys)
        elif not may_tune_required and (kept := [rule_id for rule_id in matching if rule_id in required]):
            others = f" and {len(kept) - 1} more" if len(kept) > 1 else ""
            yield file.note(f"this does not apply to `{kept[0]}`{others}, which the owner requires.", *keys)


def _named(file: SettingsFile) -> Iterator[tuple[Keys, str, bool]]:
    for pattern in file.settings.rules:
        yield ("rules", pattern), pattern, False
    for index, given in enumerate(file.settings.given):
        yield ("given", index, "rule"), given.rule, given.from_owner
