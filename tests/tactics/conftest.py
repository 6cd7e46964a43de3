import pytest


@pytest.fixture
def vigil(table):
    # Imported here, so that tests of pure rules never wait for Evennia.
    from tactics.vigil import Vigil

    return Vigil(table)
