"""Settings and rule packs, loaded through a `read` that the caller gives."""

from loose_ends.config.errors import SettingsError
from loose_ends.config.loading import default_config, load_config, load_despite_errors, with_context
from loose_ends.config.reading import Read, files_at

__all__ = ["Read", "SettingsError", "default_config", "files_at", "load_config", "load_despite_errors", "with_context"]
