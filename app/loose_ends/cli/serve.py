"""`loose-ends serve`."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
) -> None:
    """Run the GitHub App: receive webhooks, review pull requests and post check runs."""
    from loose_ends.service import running

    running.serve(host, port)
