"""The packs and the vocabulary that are shipped with the program."""

from functools import cache

from loose_ends.config.document import Document
from loose_ends.config.pack import Pack, make_pack
from loose_ends.config.yaml_reader import read_documents
from loose_ends.core.shipped import shipped_folder


def built_in_names() -> list[str]:
    return sorted(path.name for path in (shipped_folder("rules") / "packs").glob("*") if path.is_dir())


@cache
def built_in_pack(name: str) -> Pack:
    return make_pack(name, _documents(f"packs/{name}"))


@cache
def built_in_vocabulary() -> Pack:
    """Every pack may speak of these facts, whether or not a built-in pack is in use."""
    return make_pack("vocabulary", _documents("vocabulary"))


def _documents(folder: str) -> list[Document]:
    root = shipped_folder("rules")
    return [
        document
        for path in sorted((root / folder).rglob("*.yml"))
        for document in read_documents(path.read_text("utf-8"), f"rules/{path.relative_to(root).as_posix()}")
    ]
