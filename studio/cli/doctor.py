"""`doctor`: is this installation sound?"""

import typer


def doctor() -> None:
    """Check this installation. The report holds no pupil data. Exits with 1 if it finds a fault."""
    from studio.doctor import report

    sound = True
    for passed, line in report():
        print(line, flush=True)
        sound &= passed
    raise typer.Exit(0 if sound else 1)
