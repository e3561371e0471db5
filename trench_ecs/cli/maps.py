"""`maps`."""

import typer

app = typer.Typer()
