"""`loose-ends train`."""

from pathlib import Path

import click

from loose_ends.cli.options import PATH, OrderedGroup

_recipe = click.argument("recipe", type=PATH)
_folder = click.option("--folder", type=PATH, metavar="DIR", help="Keep everything here, not in the recipe's folder.")


@click.group(cls=OrderedGroup, no_args_is_help=True)
def train() -> None:
    """Train a guard of your own. RECIPE is a file like those in recipes/; docs/training.md explains it."""


@train.command()
@_recipe
@_folder
@click.option("--guard", metavar="PROVIDER[:MODEL]", help="The teacher, for --scenarios and --history.")
@click.option("--scenarios", type=click.IntRange(0), default=0, metavar="N", help="Have the teacher write this many.")
@click.option(
    "--history", type=PATH, multiple=True, metavar="REPO", help="Have the teacher review this checkout's commits."
)
@click.option("--commits", type=click.IntRange(1), default=200, metavar="N", help="How many, of each checkout.")
def data(
    recipe: Path, folder: Path | None, guard: str | None, scenarios: int, history: tuple[Path, ...], commits: int
) -> None:
    """Make the training examples, and test cases from other families. No model is needed.

    Where LOOSE_ENDS_DATABASE_URL is set, --history leaves out what people told the service was wrong.
    """
    import os

    from loose_ends.guard import guard_from_environment
    from loose_ends.training.data.writing import Lessons, write_data
    from loose_ends.training.recipe import read_recipe

    chosen, lessons = read_recipe(recipe, folder), None
    if scenarios or history:
        if (teacher := guard_from_environment(guard)) is None:
            raise click.UsageError(
                "--scenarios and --history need a model. Give --guard, or set LOOSE_ENDS_GUARD_MODEL."
            )
        has_service = bool(history and os.environ.get("LOOSE_ENDS_DATABASE_URL"))
        lessons = Lessons(teacher, scenarios, history, commits, without_wrong=has_service)
        if history and not has_service:
            click.echo("LOOSE_ENDS_DATABASE_URL is not set, so what people called wrong is not known.", err=True)
    elif guard:
        raise click.UsageError("--guard names a teacher. Give it work with --scenarios or --history.")
    summary = write_data(chosen, lessons)
    counts = ", ".join(f"{count:,} {source}" for source, count in summary["examples"].items())
    click.echo(f"{chosen.train_file}: {sum(summary['examples'].values()):,} examples ({counts})")
    click.echo(
        f"{chosen.test_file}: {summary['test_cases']:,} cases of {len(summary['test_families'])} held-out families"
    )
    for reason, count in summary["left_out"].items():
        click.echo(f"Left out {count:,} of the teacher's: {reason}.")


@train.command()
@_recipe
@_folder
@click.option("--restart", is_flag=True, help="Delete the checkpoints, and start from the base model.")
def run(recipe: Path, folder: Path | None, restart: bool) -> None:
    """Fine-tune the base model with LoRA. It goes on from the last checkpoint, if there is one.

    For several GPUs: accelerate launch -m loose_ends train run RECIPE
    """
    from loose_ends.training.recipe import read_recipe

    chosen = read_recipe(recipe, folder)
    from loose_ends.training.model.tuning import fine_tune

    fine_tune(chosen, restart=restart)


@train.command()
@_recipe
@_folder
@click.option("--cases", type=PATH, multiple=True, metavar="FILE", help="Also score on these labelled cases.")
def export(recipe: Path, folder: Path | None, cases: tuple[Path, ...]) -> None:
    """Score the model before and after training, and write it out for llama.cpp, Ollama and vLLM, with a card."""
    from loose_ends.training.recipe import read_recipe

    chosen = read_recipe(recipe, folder)
    from loose_ends.training.model.export import export_model

    export_model(chosen, cases)
