"""Starting and stopping Evennia, whose launcher's exit code says nothing."""

import contextlib
import os
import subprocess
import sys
import sysconfig
import time
from importlib.metadata import distribution
from pathlib import Path

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher import ports, processes
from maple_shade.server.launcher.data_directory import DataDirectory

_SCRIPTS = Path(sysconfig.get_path("scripts"))
_SCRIPT_OF = {"portal": "evennia/server/portal/portal.py", "server": "evennia/server/server.py"}
_START_SECONDS = 180
_STOP_SECONDS = 30
# Longer than the gap between one Server's end and the next one's start.
_ABSENT_SECONDS = 5


def prepare(data: DataDirectory, *, running: bool) -> None:
    _with_django(data, "prepare", ["--running"] if running else [], "Setting up the game")


def set_password(data: DataDirectory, name: str, password: str) -> None:
    # Not as an argument, which other users of the machine could read.
    _with_django(data, "set_password", [name], "Setting the password", given=password)


def _with_django(
    data: DataDirectory, module: str, arguments: list[str], task: str, given: str = ""
) -> None:
    done = subprocess.run(
        [sys.executable, "-m", f"maple_shade.server.launcher.{module}", *arguments],
        cwd=data.root,
        env=_environment(data),
        input=given,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        raise Refusal(done.stderr.strip() or f"{task} was cut short.")


def bring_up(data: DataDirectory, launch: Launch) -> None:
    """Start a new Server, and a Portal if there is none. Return once a login would succeed."""
    processes.forget_the_dead(data)
    earlier = _server_log(data)
    if not processes.find(data, "portal"):
        _start(data, "portal")
        ports.knock(launch)
    if processes.find(data, "server"):
        _reload(data)
    else:
        _start(data, "server")
    if not (processes.find(data, "server") and ports.answers(launch, patience=30)):
        raise _no_start(data)
    # Evennia logs a fault in a start-up hook, and lets players in all the same.
    if b"Traceback" in _server_log(data).removeprefix(earlier):
        print(f"Warning: there was an error while starting. See {data.log('server')}.")


def stop(data: DataDirectory) -> None:
    # Without our Portal, Evennia would send the order to whoever has its port now.
    if processes.find(data, "portal"):
        launcher = _spawn(data, "evennia", "stop")
        with contextlib.suppress(subprocess.TimeoutExpired):
            launcher.wait(_STOP_SECONDS)
        launcher.kill()
        launcher.wait()
    processes.end(data)


def _start(data: DataDirectory, part: str) -> None:
    """Evennia's launcher would load the whole game first, and give the Portal only ten seconds."""
    script = distribution("evennia").locate_file(_SCRIPT_OF[part])
    twistd = _spawn(
        data,
        "twistd",
        f"--python={script}",
        f"--logger=evennia.utils.logger.Get{part.title()}LogObserver",
        f"--pidfile={data.pid_file(part)}",
        part=part,
    )
    try:
        # It exits once the daemon that it forks has started.
        with contextlib.suppress(subprocess.TimeoutExpired):
            twistd.wait(_START_SECONDS)
    finally:
        twistd.kill()
    if twistd.wait():
        raise _no_start(data)


def _reload(data: DataDirectory) -> None:
    launcher = _spawn(data, "evennia", "reload")
    try:
        _watch(data, launcher)
    finally:
        launcher.kill()
        launcher.wait()


def _no_start(data: DataDirectory) -> Refusal:
    return Refusal(f"The game did not start. The logs in {data.logs} say why.")


def _watch(data: DataDirectory, launcher: subprocess.Popen[bytes]) -> None:
    """Wait for Evennia's launcher, which would itself wait for ever on a Server that died."""
    deadline = time.monotonic() + _START_SECONDS
    seen: float | None = None
    while launcher.returncode is None and (now := time.monotonic()) < deadline:
        if processes.find(data, "server"):
            seen = now
        elif seen and now - seen > _ABSENT_SECONDS:
            return
        # Seldom, since looking through every process slows the start that it watches.
        with contextlib.suppress(subprocess.TimeoutExpired):
            launcher.wait(0.5)


def _server_log(data: DataDirectory) -> bytes:
    log = data.log("server")
    return log.read_bytes() if log.exists() else b""


def _spawn(
    data: DataDirectory, program: str, *arguments: str, part: str = ""
) -> subprocess.Popen[bytes]:
    """What a part prints before it has opened its own log is added to that log."""
    environment = _environment(data)
    for name in ("MAPLE_ADMIN_PASSWORD", "DATABASE_URL", "NOTIFY_SOCKET"):
        environment.pop(name, None)
    with data.log(part or "launcher").open("ab" if part else "wb") as log:
        return subprocess.Popen(
            [_SCRIPTS / program, *arguments],
            cwd=data.root,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
        )


def _environment(data: DataDirectory) -> dict[str, str]:
    imports = [str(data.root), os.environ.get("PYTHONPATH")]
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "server.conf.settings",
        # Evennia looks for twistd on the PATH.
        "PATH": os.pathsep.join([str(_SCRIPTS), *os.get_exec_path()]),
        # Evennia overwrites the first entry, so that one must not be the host's.
        "PYTHONPATH": os.pathsep.join(filter(None, imports)),
        "PYTHONUNBUFFERED": "1",
    }
