"""Plays the same seeded games on a commit and on the working tree, and shows any difference."""

import argparse
import difflib
import io
import os
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
KEPT = ROOT / "build" / "transcripts"
MOST_SHOWN = 40


def transcript(tree: Path, seeds: range) -> str:
    with TemporaryDirectory() as folder:
        Path(folder, "maple_shade").symlink_to(tree)
        imports = os.pathsep.join([folder, str(tree / "tests")])
        return subprocess.run(
            [sys.executable, HERE / "play.py", str(seeds.start), str(seeds.stop)],
            env={**os.environ, "PYTHONPATH": imports},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout


def transcript_of(commit: str, seeds: range) -> str:
    """Played once for each commit, seeds and state of these scripts."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    scripts = b"".join(file.read_bytes() for file in sorted(HERE.glob("*.py")))
    kept = KEPT / f"{sha256(archive + scripts + str(seeds).encode()).hexdigest()[:16]}.txt"
    if not kept.exists():
        with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
            played = transcript(Path(folder), seeds)
        KEPT.mkdir(parents=True, exist_ok=True)
        kept.write_text(played)
    return kept.read_text()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--games", type=int, default=40, help="of about 250 lines each")
    parser.add_argument("--seed", type=int, default=0, help="the first game's; each has the next")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    before, after = transcript_of(options.commit, seeds), transcript(ROOT, seeds)
    games = zip(before.split("=== ")[1:], after.split("=== ")[1:], strict=True)
    differing = [(old.splitlines(), new.splitlines()) for old, new in games if old != new]
    for old, new in differing:
        changes = list(difflib.unified_diff(old, new, n=4, lineterm=""))[2:]
        print(old[0], *changes[:MOST_SHOWN], sep="\n")
    typed = sum(not line.startswith((" ", "=")) for line in after.splitlines())
    print(
        f"{typed:,} commands, {after.count('[Roll #'):,} roll lines: {len(differing)} games differ"
    )
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
