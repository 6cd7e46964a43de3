import pytest


@pytest.fixture
def stage(table):
    # Imported here, so that tests of pure rules never wait for Evennia.
    from combat.stage import Stage

    return Stage(table)
