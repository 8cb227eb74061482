"""The packs and the vocabulary that are shipped with the program."""

from functools import cache

from loose_ends.config.cache import remembered
from loose_ends.config.document import Data, Document
from loose_ends.config.pack import Pack, make_pack, read_pack
from loose_ends.core.shipped import shipped_folder


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(sorted(path.name for path in (shipped_folder("rules") / "packs").iterdir() if path.is_dir()))


@cache
def built_in_pack(name: str) -> Pack:
    return _shipped_pack(name, f"packs/{name}")


@cache
def built_in_vocabulary() -> Pack:
    """Every pack may speak of these facts, whether or not a built-in pack is in use."""
    return _shipped_pack("vocabulary", "vocabulary")


def _shipped_pack(name: str, folder: str) -> Pack:
    root = shipped_folder("rules")
    files = sorted((root / folder).rglob("*.yml"), key=str)
    texts = {f"rules/{file.relative_to(root).as_posix()}": file.read_text("utf-8") for file in files}

    def parsed() -> list[tuple[str, Data]]:
        return [(entry.document.file, entry.document.data) for entry in read_pack(name, texts).entries]

    documents = remembered(folder, "\0".join([*texts, *texts.values()]), parsed)
    return make_pack(name, (Document(file, data) for file, data in documents), texts)
