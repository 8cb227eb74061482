"""`loose-ends serve`."""

import click


@click.command()
@click.option("--host", default="127.0.0.1", metavar="HOST", help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, metavar="PORT", help="The port to listen on.")
def serve(host: str, port: int) -> None:
    """Run the GitHub App: receive webhooks, review pull requests and post check runs."""
    from loose_ends.service import running

    running.serve(host, port)
