"""Install the checkout into its own environment, .venv, then open the app or run the tests.

python3 tools/run.py [ARGUMENTS]         the app, or one of its commands
python3 tools/run.py test [ARGUMENTS]    the tests
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extra: str) -> None:
    """Skipped while pyproject.toml is as it was, so that later starts need no network."""
    stamp = ENVIRONMENT / f"installed{extra}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    print("Installing. The first time, llama.cpp is compiled, which takes about ten minutes.", file=sys.stderr)
    if subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extra}"], cwd=ROOT).returncode:
        sys.exit("The installation failed: see the message above.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.run([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT).returncode
    install("")
    return subprocess.run([PYTHON, "-P", "-m", "studio", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
