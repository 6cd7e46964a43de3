from types import SimpleNamespace

import pytest


@pytest.fixture
def wall(table, monkeypatch):
    """The machine's clock as the IC clock sees it. It moves only when a test changes `now`."""
    wall = SimpleNamespace(now=1_800_000_000.0)
    monkeypatch.setattr(
        "maple_shade.world.kernel.clock.time", SimpleNamespace(time=lambda: wall.now)
    )
    return wall
