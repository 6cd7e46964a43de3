"""What the game patches, replaces or leans on inside Evennia, Django and Twisted.

If one of these fails, upstream has changed that code. Read it against our use of it, then put the
digest that the failure shows into upstream.toml.
"""

import ast
import re
import tomllib
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import pytest

from harness.commands import usable

ROOT = Path(__file__).parents[1]
LISTED = tomllib.loads(Path(__file__).with_name("upstream.toml").read_text())
DIGESTS = {name: digest for leaned_on in LISTED.values() for name, digest in leaned_on.items()}
_PATCH = re.compile(r"^ +(?:cmdhandler|handler|link|[A-Z]\w+)\.(\w+) = ", re.MULTILINE)


def digest_of(name):
    """Of its source, however it is wrapped. `ast.unparse` differs from one Python to the next."""
    module, _, path = name.partition(":")
    source = Path(find_spec(module).origin).read_text()
    node = ast.parse(source)
    for part in path.split("."):
        node = next(child for child in node.body if getattr(child, "name", None) == part)
    first = min(one.lineno for one in (node, *node.decorator_list))
    words = " ".join(source.split("\n")[first - 1 : node.end_lineno]).split()
    return sha256(" ".join(words).encode()).hexdigest()[:12]


def test_upstream_is_as_it_was_when_we_read_it(table):
    assert {name: digest_of(name) for name in DIGESTS} == DIGESTS


@pytest.mark.parametrize("file", LISTED)
def test_each_listed_file_of_ours_exists(file):
    assert (ROOT / file).exists()


def test_every_patch_is_listed():
    sources = (
        file for layer in ("server", "world", "web") for file in ROOT.glob(f"{layer}/**/*.py")
    )
    patched = {name for file in sources for name in _PATCH.findall(file.read_text())}
    assert patched
    assert patched <= {re.split("[:.]", name)[-1] for name in DIGESTS}


def test_every_stock_command_that_we_bound_is_listed(table):
    from maple_shade.commands.stock.bounds import Bounded

    stock = {
        f"{base.__module__}:{base.__name__}"
        for command in usable(table.admin)
        if isinstance(command, Bounded) and type(command).check is not Bounded.check
        for base in type(command).mro()
        if base.__module__.startswith("evennia.commands.default.")
    }
    assert stock - DIGESTS.keys() == set()
