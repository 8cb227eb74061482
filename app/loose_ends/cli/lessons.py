"""`loose-ends lessons`."""

import click

from loose_ends.cli.options import OrderedGroup, choice_option

_lesson_id = click.argument("lesson_id", type=click.IntRange(1, 2**63 - 1), metavar="ID")


@click.group(cls=OrderedGroup, no_args_is_help=True)
def lessons() -> None:
    """Manage what `/loose-ends wrong` has taught. Run it with the service's environment."""


@lessons.command("list")
@click.option("--repo", metavar="OWNER[/NAME]", help="Only this owner or repository.")
@click.option("--all", "revoked_too", is_flag=True, help="Also those that were revoked.")
@choice_option("--format", "text", "json", help="A table or JSON.")
def list_lessons(repo: str | None, revoked_too: bool, format: str) -> None:
    """List the lessons, with who gave each and where."""
    from loose_ends.service import lesson_listing as listing
    from loose_ends.service.ledger_listing import repositories_named
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.lessons import lessons_in

    with existing_database().reading() as session:
        repositories = repositories_named(session, repo) if repo else None
        rows = lessons_in(session, repositories, revoked_too=revoked_too)
    if repositories == []:
        click.echo(f"The service has no record of {repo}.", err=True)
    click.echo(listing.as_json(rows) if format == "json" else listing.as_table(rows))


@lessons.command()
@_lesson_id
def revoke(lesson_id: int) -> None:
    """Stop a lesson from applying. What it folded opens again; the finding that it came from stays settled."""
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.lessons import find_lesson, revoke_lesson
    from loose_ends.service.store.queue import allow_enqueueing

    database = existing_database()
    allow_enqueueing(database, wake=lambda queue: None)  # the service looks at its queues by itself
    with database.writing.begin() as session:
        revoke_lesson(session, find_lesson(session, lesson_id), by="the operator")
    click.echo(f"Lesson {lesson_id} is revoked.", err=True)


@lessons.command("print")
@_lesson_id
@click.option("--as", "form", type=click.Choice(["given", "vocabulary"]), default="given", help="The kind of entry.")
@click.option("--fact", metavar="FACT", help="For a vocabulary: the fact to show.  [default: the rule's only one]")
@click.option(
    "--pattern",
    metavar="TEXT",
    help="For a vocabulary: the helper's name, or a command's shape.  [default: the reason's first `name`]",
)
def print_lesson(lesson_id: int, form: str, fact: str | None, pattern: str | None) -> None:
    """Print a lesson as YAML to commit, so that it is reviewed like code and holds in local reviews too."""
    from loose_ends.service import lesson_listing as listing
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.lessons import find_lesson, lesson_of

    with existing_database().reading() as session:
        lesson = lesson_of(find_lesson(session, lesson_id))
    click.echo(listing.as_given(lesson) if form == "given" else listing.as_vocabulary(lesson, fact, pattern))
