"""`loose-ends config`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from loose_ends.cli.authoring.output import say, say_json, say_notes, say_table
from loose_ends.cli.options import PATH, OrderedGroup, choice_option

if TYPE_CHECKING:
    from loose_ends.config.loading import Loaded

_VERSION = 1

path_argument = click.argument("path", type=PATH, default=".")
settings_option = click.option("--config", metavar="FILE", help="Settings in place of the checkout's.")


@click.group(cls=OrderedGroup)
def config() -> None:
    """Check and show a repository's settings, as they are on disk. A review reads them from the base branch."""


@config.command()
@path_argument
@settings_option
def check(path: Path, config: str | None) -> None:
    """Check the settings and every pack that they name.

    PATH is a checkout (default: .), or a settings file.

    Exit status: 0 they can be used, 2 they cannot.
    """
    from loose_ends.config.catalogue import standing
    from loose_ends.core.settings import SETTINGS_PATH
    from loose_ends.reports.wording import count

    loaded = _open(path, config).config
    say_notes(loaded)
    if loaded.sources:
        say(f"✓ {' and '.join(loaded.sources)}: valid.", bold=True)
    else:
        say(f"There is no {SETTINGS_PATH}, so the defaults apply.", bold=True)
    standings = Counter(standing(rule, loaded) for rule in loaded.rules)
    words = {"required": "required", "blocks": "blocking", "listed": "only listed", "shadow": "on trial", "off": "off"}
    parts = ", ".join(f"{standings[key]} {word}" for key, word in words.items() if standings[key])
    rules = f"{count(len(loaded.rules), 'rule')} from {', '.join(loaded.packs) or 'no pack'}"
    say(f"{rules}: {parts}." if parts else f"{rules}.")


@config.command()
@path_argument
@settings_option
@choice_option("--format", "text", "json", help="The form of the answer.")
def show(path: Path, config: str | None, format: str) -> None:
    """Print each setting, and where it was set.

    PATH is a checkout (default: .), or a settings file.
    """
    from loose_ends.config.settings_file import origins
    from loose_ends.config.yaml_text import one_line

    loaded = _open(path, config)
    say_notes(loaded.config)
    rows = list(origins(loaded.layers))
    if format == "json":
        settings = [{"key": row.key, "value": row.value, "origin": row.origin, "locked": row.locked} for row in rows]
        say_json({"version": _VERSION, "settings": settings})
    else:
        cells = [(row.key, one_line(row.value), row.origin + (" (locked)" if row.locked else "")) for row in rows]
        say_table(("setting", "value", "from"), cells)


@config.command()
@click.option("--rules", is_flag=True, help="The schema of a pack's files instead.")
def schema(rules: bool) -> None:
    """Print the JSON Schema of the settings file, for editors."""
    from loose_ends.config.schema import pack_schema, settings_schema

    say_json(pack_schema() if rules else settings_schema())


def _open(path: Path, config: str | None) -> "Loaded":
    from loose_ends.cli.authoring.workspace import open_settings
    from loose_ends.core.settings import SETTINGS_PATH

    if not path.is_file():
        return open_settings(path, config)
    if config is not None:
        raise click.BadParameter("PATH is a settings file already.", param_hint="--config")
    if path.resolve().match(SETTINGS_PATH):
        return open_settings(path.resolve().parents[1])
    return open_settings(path.parent, str(path))
