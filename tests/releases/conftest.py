import pytest

pytest.register_assert_rewrite("releases.shop")


@pytest.fixture
def shop(table, monkeypatch):
    # Evennia's commands can be imported only once the table has started it.
    from releases.shop import Shop

    return Shop(table, monkeypatch)
