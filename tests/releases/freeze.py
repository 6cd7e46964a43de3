"""Freezes the Maple Shade that is installed in this Python, for later releases to be tested on.

Put story.txt, house_rules.toml, town.toml and settings.txt in tests/releases/<version>/, and run:

    .ci/postgres .venv/bin/python tests/releases/freeze.py

It plays the story on each database, and adds a backup of each, the transcript and offered.toml.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[0] = str(HERE.parent)

import maple_shade  # noqa: E402
from harness import databases  # noqa: E402
from harness.live import Game  # noqa: E402

RELEASE = HERE / version("maple-shade")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--newer-client",
        metavar="DIR",
        help="where a pg_dump newer than the server is, to make one more backup with",
    )
    newer_client = parser.parse_args().newer_client
    if not databases.POSTGRES:
        parser.error("run it with .ci/postgres")
    if frozen := sorted(RELEASE.glob("*.zip")):
        parser.error(f"{frozen[0]} exists, and a release is frozen only once")
    with tempfile.TemporaryDirectory() as scratch:
        on_postgres = {"postgresql.zip": {}}
        if newer_client:
            path = os.pathsep.join([newer_client, *os.get_exec_path()])
            on_postgres["postgresql-newer-client.zip"] = {"PATH": path}
        transcript = live_in(Path(scratch, "sqlite"), "", {"sqlite.zip": {}})
        (RELEASE / "transcript.txt").write_text(transcript, encoding="utf-8")
        live_in(Path(scratch, "postgresql"), databases.new_postgres(), on_postgres)
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", f"{HERE / 'stocktaking.py'}::test_stock_is_taken"],
        env={**os.environ, "MAPLE_OFFERED": str(RELEASE / "offered.toml")},
        check=True,
    )


def live_in(root: Path, url: str, backups: dict[str, dict[str, str]]) -> str:
    """Play the story in a new game, and make each backup with its own environment variables.

    The game is a rehearsal, whose clock stands still however long the backup is kept.
    """
    game = Game(root, from_scratch=True)
    game.environment["DATABASE_URL"] = url
    game.data.create()
    for name in ("house_rules.toml", "town.toml"):
        shutil.copy(RELEASE / name, root)
    with game.data.settings.open("ab") as settings:
        settings.write((RELEASE / "settings.txt").read_bytes())
    try:
        game.up()
        transcript = play(game)
        # With everyone still logged in, as a daily backup finds a game.
        for name, variables in backups.items():
            game.environment |= variables
            done = game.launcher("backup", str(root / name))
            assert done.returncode == 0, done.stderr
            keep(root / name)
        assert "Traceback" not in game.server_log(), game.server_log()
    finally:
        game.kill()
    return transcript


def play(game: Game) -> str:
    players, transcript = {"admin": game.connect()}, []
    for line in (RELEASE / "story.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, _, typed = line.partition("> ")
            if name not in players:
                players[name] = game.create(name)
            players[name].heard()
            transcript += [line, *players[name].type(typed).splitlines(), ""]
    return "\n".join(line.rstrip() for line in transcript)


def keep(backup: Path) -> None:
    """The same members, packed as tightly as the format's own method allows."""
    local = (tempfile.gettempdir(), Path.home(), Path(maple_shade.__file__).parent, sys.prefix)
    traces = [f"{path}/" for path in local]
    with zipfile.ZipFile(backup) as made:
        members = {name: made.read(name) for name in made.namelist()}
    for name, content in members.items():
        for trace in traces:
            assert trace.encode() not in content, f"{name} names {trace}"
    with zipfile.ZipFile(RELEASE / backup.name, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as kept:
        for name, content in members.items():
            kept.writestr(name, content)


if __name__ == "__main__":
    main()
