import pytest

pytest.register_assert_rewrite("harness.table")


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
