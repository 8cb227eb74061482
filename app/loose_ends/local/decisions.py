"""Waivers for one clone's own reviews. They are kept under `.git`, so nothing commits or pushes them."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from loose_ends.core.errors import InputError
from loose_ends.core.finding import Decision, Finding
from loose_ends.core.settle import Report
from loose_ends.inputs.files.text import decode
from loose_ends.inputs.git.run import ask_git
from loose_ends.inputs.redaction import Redactor
from loose_ends.local.checkout import Checkout
from loose_ends.local.hooks.agents import Json
from loose_ends.local.hooks.notes import read_note, write_note

_VERSION = 1
_MOST_SHOWN = 500
_FIELDS = ("by", "reason", "at", "finding", "identity", "fingerprint")


def local_waivers(checkout: Checkout) -> tuple[Decision, ...]:
    file = _file(checkout)
    try:
        stored = json.loads(decode(file.read_bytes()))
        if stored["version"] > _VERSION:
            raise InputError(f"{file} was written by a newer Loose Ends. Upgrade this one.")
        return tuple(map(_waiver, stored["waivers"]))
    except FileNotFoundError:
        return ()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{file} is damaged. Mend it, or delete it to reopen what was waived here.") from error


def note_shown(checkout: Checkout | None, report: Report) -> None:
    """A waiver covers the code that its maker was shown, which may take a model or a hook's log to find again."""
    shown = {it.id: {**vars(it), "identity": it.identity} for it in report.findings[-_MOST_SHOWN:]}
    if shown:
        earlier = {key: value for key, value in _shown(checkout).items() if key not in shown}
        with suppress(OSError):  # a review works without a cache
            write_note(_note_key(checkout), {"shown": dict([*earlier.items(), *shown.items()][-_MOST_SHOWN:])})


def shown_findings(checkout: Checkout | None) -> dict[str, Finding]:
    """By id, each as the latest review that had it showed it."""
    from pydantic import TypeAdapter, ValidationError

    adapter, findings = TypeAdapter(Finding), {}
    for key, stored in _shown(checkout).items():
        with suppress(ValidationError):  # another version wrote it
            findings[key] = adapter.validate_python(stored)
    return findings


def knows_all(checkout: Checkout, ids: Sequence[str]) -> bool:
    return _shown(checkout).keys() >= set(ids)


def waive(checkout: Checkout, ids: Sequence[str], reason: str) -> None:
    """All of them, or none."""
    if not (reason := Redactor().redact(" ".join(reason.split()))):
        raise InputError("Say why, for the record: --reason TEXT.")
    shown = _shown(checkout)
    for each in ids:
        if each not in shown:
            raise InputError(f"No review of this checkout has shown a finding {each}. `loose-ends review` has the ids.")
        if shown[each]["state"] == "fulfilled":
            raise InputError(f"{each} is already fulfilled.")
        if shown[each]["required"]:
            raise InputError(f"The organisation requires the rule of {each}, so somebody else has to decide on it.")
    by = f"{ask_git(checkout.top, 'config', 'user.name') or 'you'} (locally)"
    said = {"by": by, "reason": reason, "at": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}
    made = [_waiver({**shown[each], **said, "finding": each}) for each in ids]
    replaced = {(it.finding, it.fingerprint) for it in made}
    _store(checkout, [*(it for it in local_waivers(checkout) if (it.finding, it.fingerprint) not in replaced), *made])


def reopen(checkout: Checkout, ids: Sequence[str]) -> None:
    waivers = local_waivers(checkout)
    if unknown := [each for each in ids if each not in {waiver.finding for waiver in waivers}]:
        raise InputError(f"{unknown[0]} is not waived in this clone.")
    _store(checkout, [waiver for waiver in waivers if waiver.finding not in ids])


def _waiver(stored: Json) -> Decision:
    by, reason, at, finding, identity, fingerprint = (str(stored[field]) for field in _FIELDS)
    return Decision("waive", by, reason, at, finding, identity, fingerprint)


def _store(checkout: Checkout, waivers: Sequence[Decision]) -> None:
    file = _file(checkout)
    stored = [{field: getattr(waiver, field) for field in _FIELDS} for waiver in waivers]
    try:
        file.parent.mkdir(exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")  # a hook may be reading
        draft.write_text(json.dumps({"version": _VERSION, "waivers": stored}, indent=2) + "\n")
        draft.replace(file)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from error


def _file(checkout: Checkout) -> Path:
    """A clone's work trees share it."""
    return checkout.top / ask_git(checkout.top, "rev-parse", "--git-common-dir") / "loose-ends" / "waivers.json"


def _shown(checkout: Checkout | None) -> Json:
    shown: Json = read_note(_note_key(checkout)).get("shown", {})
    return shown


def _note_key(checkout: Checkout | None) -> str:
    """None stands for whatever was reviewed from outside its checkout, such as a diff, a log or a URL."""
    return f"findings shown in {checkout.top}" if checkout else "findings shown elsewhere"
