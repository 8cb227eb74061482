"""The files of the base branch that tell the guard about the project."""

from collections.abc import Mapping

from loose_ends.config.errors import SettingsError
from loose_ends.config.reading import Read
from loose_ends.core.coverage import Gap
from loose_ends.core.settings import Settings

_MOST_CHARACTERS = 12_000  # of all the files together: every call to the model pays for them


def read_context(read: Read, ref: str | None, settings: Settings) -> tuple[Mapping[str, str], list[Gap]]:
    """Their texts by path, and a note on each that the guard gets only in part or not at all."""
    texts: dict[str, str] = {}
    notes = []
    for path in dict.fromkeys(name.removeprefix("./").lstrip("/") for name in settings.context):
        try:
            text = read(None, ref, path).get(path)
        except SettingsError as error:
            notes.append(Gap("settings-ignored", f"The context file {error}"))
            continue
        if text is None:
            if path not in Settings().context:
                notes.append(Gap("settings-ignored", f"The context file {path} is not on the base branch."))
            continue
        room = _MOST_CHARACTERS - sum(map(len, texts.values()))
        if len(text) > room:
            limit = f"the guard is given the first {_MOST_CHARACTERS:,} characters of the context"
            notes.append(Gap("settings-ignored", f"The context file {path} is cut short: {limit}."))
            text = text[:room].rpartition("\n")[0]  # a whole line, so that no secret is cut in half and missed
        if text.strip():
            texts[path] = text
    return texts, notes
