import os

import pytest

pytest.register_assert_rewrite("harness.table")


def pytest_collection_modifyitems(config, items):
    """Slow tests run in CI, when -m names them, and when they are asked for one by one."""
    if os.environ.get("CI") or "slow" in config.option.markexpr:
        return
    if any("::" in argument for argument in config.args):
        return
    slow = [item for item in items if item.get_closest_marker("slow")]
    config.hook.pytest_deselected(items=slow)
    items[:] = [item for item in items if item not in slow]


@pytest.fixture
def table(db, settings, monkeypatch):
    """A game in this process, with a room and whatever players the test names."""
    # Imported here, so that tests of pure rules never wait for Evennia.
    from harness.table import laid

    with laid(settings, monkeypatch) as table:
        yield table


@pytest.fixture(scope="session")
def django_db_use_migrations():
    """Evennia's take ten seconds. The live games run them, and ours."""
    return False
