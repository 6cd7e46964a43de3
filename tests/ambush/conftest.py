import pytest


@pytest.fixture
def street(table):
    # Imported here, so that tests of pure rules never wait for Evennia.
    from ambush.stakeout import Stakeout

    return Stakeout(table)
