"""`loose-ends worker`."""

import click


@click.command()
def worker() -> None:
    """Run the service's jobs without its web server. It takes the same environment as `loose-ends serve`."""
    from loose_ends.service import running

    running.work()
