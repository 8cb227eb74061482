"""Plays the story through the real service and a GitHub on loopback, prints each check run, and opens the dashboard."""

import csv
import html
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from rich.console import Console, Group
from rich.markdown import Markdown
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from examples import history, story
from tests.support.dashboard import signed_in, with_dashboard
from tests.support.github import FakeGitHub

ACTS = (
    ("An agent opens a pull request that adds remember-me.", story.ADD_REMEMBER_ME, "failure"),
    ("It pushes a check of the token's age.", story.ADD_AGE_CHECK, "neutral"),
    ("It pushes its log, in which it created a cloud access key.", story.ADD_LOG, "failure"),
)


def main() -> None:
    console = Console(width=min(Console().width, 110))
    with (
        tempfile.TemporaryDirectory() as scratch,
        FakeGitHub(Path(scratch, "github")) as github,
        with_dashboard(github, Path(scratch, "service")) as service,
    ):
        console.print(Text(f"`loose-ends serve` is at {service.url}, with rules alone: no model is set.", "dim"))
        shop = github.create_repo("acme/shop", story.SHOP)
        pull = None
        for number, (caption, files, expected) in enumerate(ACTS, 1):
            console.print(Text(f"\n{number}. {caption}\n", "bold"))
            if pull is None:
                pull = shop.open_pull(files, branch="claude/remember-me", author="claude[bot]", title="Add remember-me")
                service.deliver(pull.event("opened"))
            else:
                pull.push(files)
                service.deliver(pull.event("synchronize"))
            run = pull.wait_for_check()
            console.print(_panel(run))
            if run["conclusion"] != expected:
                sys.exit(f"This check run should have ended in {expected}. The service wrote:\n{service.output()}")
        console.print(Text(f"\n{len(ACTS) + 1}. It reviews {len(history.HISTORY)} more pull requests.\n", "bold"))
        with console.status("Reviewing"):
            history.play(service, shop)
        _show_dashboard(console, service)


def _show_dashboard(console: Console, service) -> None:
    owed = len(list(csv.DictReader(signed_in(service, "admin").get("/ledger.csv").iter_lines())))
    console.print(f"Their dates are set back over a quarter. {owed} findings are still owed.", highlight=False)
    console.print("Sign in as admin to see everything, or as developer, who has no access to acme/platform.")
    console.print(Text.assemble("\nThe dashboard is at ", (f"{service.url}/ledger", "bold underline")))
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(KeyboardInterrupt, EOFError):
            console.input("[dim]Press Enter to stop it.[/dim] ")
    else:
        console.print("It stops now, since there is no terminal in which to wait.")


def _panel(run: dict) -> Panel:
    mark, colour = {"success": ("✓", "green"), "neutral": ("•", "yellow")}.get(run["conclusion"], ("✗", "red"))
    parts = [
        Text(run["output"]["title"], f"bold {colour}"),
        Padding(Markdown(_for_terminal(run["output"]["summary"])), (1, 0, 0, 0)),
        *(Text(f"\nAnnotation at {a['path']}:{a['start_line']}: {a['title']}", "dim") for a in run["annotations"]),
    ]
    title = f"{mark} {run['name']}: {run['conclusion']} on {run['head_sha'][:7]}"
    return Panel(Group(*parts), title=title, title_align="left", border_style=colour, padding=(1, 2))


def _for_terminal(summary: str) -> str:
    """GitHub's folds and small print have no equal here. The text to paste to the agent only repeats the rest."""
    summary = re.sub(r"<details>\s*<summary>Paste.*?</details>", "", summary, flags=re.DOTALL)
    summary = re.sub(r"</?code>", "`", summary).replace("<br>", "\\")
    return html.unescape(re.sub(r"</?(details|summary|sub)>", "", summary))


if __name__ == "__main__":
    main()
