import os
import subprocess
import sys

import keyring
import pytest
from jeepney import MatchRule, message_bus
from jeepney.io.blocking import open_dbus_connection

from tests.store.samples import PASSPHRASE, store_in

BUS = """<busconfig><type>session</type><listen>unix:path={socket}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"""


@pytest.fixture
def store(home):
    """A store whose pupil records are set up with a passphrase, and open."""
    return store_in(home, PASSPHRASE)


@pytest.fixture
def use_keyring(monkeypatch):
    """Chooses the backend for this process and for the commands that it runs."""
    before = keyring.get_keyring()

    def use(name):
        monkeypatch.setenv("PYTHON_KEYRING_BACKEND", f"keyring.backends.{name}.Keyring")
        keyring.set_keyring(keyring.core.load_keyring(f"keyring.backends.{name}.Keyring"))

    yield use
    keyring.set_keyring(before)


@pytest.fixture
def secret_service(needs, tmp_path_factory, monkeypatch, use_keyring):
    """A real GNOME Keyring on a D-Bus of its own."""
    needs("dbus-daemon", "--version")
    needs("gnome-keyring-daemon", "--version")
    folder = tmp_path_factory.mktemp("bus")
    (folder / "bus.conf").write_text(BUS.format(socket=folder / "s"))
    command = ["dbus-daemon", f"--config-file={folder / 'bus.conf'}", "--nofork", "--print-address"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True)]
    try:
        address = processes[0].stdout.readline().strip()
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        own = {"PATH": os.environ["PATH"], "DBUS_SESSION_BUS_ADDRESS": address}
        own |= dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(folder))
        arrival = MatchRule(member="NameOwnerChanged")
        arrival.add_arg_condition(0, "org.freedesktop.secrets")
        with open_dbus_connection(address) as bus, bus.filter(arrival) as arrived:
            bus.send_and_get_reply(message_bus.AddMatch(arrival))
            command = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
            processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=own))
            processes[1].stdin.write(b"login password")
            processes[1].stdin.close()
            bus.recv_until_filtered(arrived, timeout=60)
        use_keyring("SecretService")
        yield
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()
        processes[0].stdout.close()


@pytest.fixture
def command():
    """Runs `lesson-studio` with no terminal to ask at."""

    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, "-m", "studio", *map(str, arguments)],
            env={**os.environ, **{f"LESSON_STUDIO_{name.upper()}": str(value) for name, value in environment.items()}},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )

    return run
