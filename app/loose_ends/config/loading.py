"""From settings files to the `Config` of a review."""

from loose_ends.config.binding import bind
from loose_ends.config.built_in import built_in_pack, built_in_vocabulary
from loose_ends.config.reading import Read
from loose_ends.config.yaml_reader import read_documents
from loose_ends.core.settings import SETTINGS_PATH, Config, Settings


def default_config() -> Config:
    """The built-in rules under the default settings."""
    return _config(Settings(), ())


def load_config(
    read: Read,
    *,
    repo: str | None = None,
    ref: str | None = None,
    settings_text: str | None = None,
    settings_name: str = SETTINGS_PATH,
) -> Config:
    """`repo` is the repository under review, as owner/name. `settings_text` stands in for its settings file."""
    text = read(None, ref, SETTINGS_PATH).get(SETTINGS_PATH) if settings_text is None else settings_text
    if text is None:
        return default_config()
    settings = Settings()
    for document in read_documents(text, settings_name):
        with document.locating():
            settings = bind(Settings, document.data)
    return _config(settings, (settings_name,))


def _config(settings: Settings, sources: tuple[str, ...]) -> Config:
    pack = built_in_pack("default")
    vocabulary = built_in_vocabulary().vocabulary + pack.vocabulary
    return Config(settings, pack.rules, vocabulary, packs=(pack.name,), sources=sources)
