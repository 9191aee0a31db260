"""One module a command, named after it, with a function `command` or a Typer `app`.

Every module is imported for `--help`, so each does its heavy imports inside its functions.
"""
