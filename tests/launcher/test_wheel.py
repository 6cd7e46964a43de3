import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
# A new folder of code is expected in the wheel without being listed here.
PACKAGES = [folder.name for folder in ROOT.iterdir() if (folder / "__init__.py").exists()]
LOOSE_FILES = ["__init__.py", "py.typed"]


def test_the_wheel_holds_every_module_table_and_static_file(tmp_path):
    source = tmp_path / "source"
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

    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()
