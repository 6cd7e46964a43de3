import os
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from importlib import import_module
from importlib.metadata import files
from pathlib import Path

import pytest

from harness.live import Game

ROOT = Path(__file__).parents[2]
# A new folder of code is expected in the wheel without being listed here.
PACKAGES = [folder.name for folder in ROOT.iterdir() if (folder / "__init__.py").exists()]
LOOSE_FILES = [*(file.name for file in ROOT.glob("*.py")), "py.typed"]
UV = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel, and the files that it was built from."""
    source = tmp_path_factory.mktemp("wheel") / "source"
    for package in PACKAGES:
        shutil.copytree(
            ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    for name in LOOSE_FILES:
        shutil.copy(ROOT / name, source)
    expected = {
        f"maple_shade/{file.relative_to(source)}" for file in source.rglob("*") if file.is_file()
    }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)

    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    done = subprocess.run([sys.executable, "-c", build], cwd=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return next(source.glob("dist/*.whl")), expected


def test_the_wheel_holds_every_module_table_and_static_file(built):
    file, expected = built
    with zipfile.ZipFile(file) as wheel:
        assert expected - set(wheel.namelist()) == set()


@pytest.mark.slow
def test_a_git_url_installs_the_same_files_as_the_wheel(built, tmp_path):
    """So whatever is played on the wheel, as a game or as a plugin, holds for both."""
    # A commit of the tree as it stands, which leaves out whatever .gitignore does.
    repository, installed = tmp_path / "maple-shade.git", tmp_path / "installed"
    plain = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    plain |= {"GIT_CONFIG_GLOBAL": os.devnull}
    git = ["git", "--git-dir", repository, "--work-tree", ROOT]
    alone = ["--no-deps", "--no-cache", "--no-index", "--no-build-isolation"]
    where = ["--python", sys.executable, "--target", installed]
    for command in (
        ["git", "init", "--bare", repository],
        [*git, "add", "--all"],
        [*git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "All"],
        [UV, "pip", "install", *alone, *where, f"git+{repository.as_uri()}"],
    ):
        done = subprocess.run(command, cwd=ROOT, env=plain, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    with zipfile.ZipFile(built[0]) as wheel:
        wanted = {name: wheel.read(name) for name in wheel.namelist() if "/RECORD" not in name}
    found = (file for file in (installed / "maple_shade").rglob("*") if file.is_file())
    assert {str(file.relative_to(installed)) for file in found} - wanted.keys() == set()
    assert [name for name in wanted if (installed / name).read_bytes() != wanted[name]] == []


@pytest.mark.slow
def test_it_runs_in_any_directory_from_a_fresh_environment(built, tmp_path):
    venv = tmp_path / "venv"
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    options = ["--quiet", "--compile-bytecode", "--constraint", ROOT / "constraints.txt"]
    subprocess.run([UV, "pip", "install", "--python", venv, *options, built[0]], check=True)
    (tmp_path / "anywhere").mkdir()
    game = Game(tmp_path / "anywhere" / "game")
    game.program = venv / "bin" / "maple-shade"
    game.environment.pop("PYTHONPATH", None)
    try:
        done = subprocess.run(
            [game.program, "up", "--port", str(game.port)],
            cwd=tmp_path / "anywhere",
            env=game.environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        assert "[Roll #1]" in game.connect().type("+roll 3")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{game.url}/webclient/", timeout=60) as page:
            assert "Maple Shade" in page.read().decode()
        assert game.launcher("backup").returncode == 0
        assert "Traceback" not in game.server_log()
    finally:
        game.kill()


def test_our_migrations_need_only_those_that_evennia_ships():
    """A bare makemigrations writes others into its install, where only this machine has them."""
    shipped = {(file.parts[-3], file.stem) for file in files("evennia") if len(file.parts) > 3}
    for file in ROOT.glob("world/migrations/0*.py"):
        migration = import_module(f"maple_shade.world.migrations.{file.stem}").Migration
        assert {
            needed for needed in migration.dependencies if needed[0] != "maple_shade"
        } <= shipped
