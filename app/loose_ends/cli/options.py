"""What the commands' declarations share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from loose_ends.reports import FORMATS

_F = TypeVar("_F", bound=Callable[..., object])

EXIT_STATUS = {"pass": 0, "fail": 1, "incomplete": 3}
PATH = click.Path(path_type=Path)
guard_option = click.option(
    "--guard",
    metavar="PROVIDER[:MODEL]",
    help="The model that reviews, as in openai:MODEL. `claude` and `codex` use the client you are signed in to.",
)
no_guard_option = click.option("--no-guard", is_flag=True, help="Run the rules only, even if a model is set.")
format_option = click.option(
    "--format", type=click.Choice(FORMATS), default="text", metavar="|".join(FORMATS), help="The form of the report."
)


class OrderedGroup(click.Group):
    """Lists its commands as they are declared, where Click would sort them."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def choice_option(flag: str, *choices: str, help: str) -> Callable[[_F], _F]:
    """The first choice is the default."""
    return click.option(
        flag, type=click.Choice(choices), default=choices[0], metavar=f"<{'|'.join(choices)}>", help=help
    )
