import pytest

from harness.live import running


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """One rehearsal for a module's tests, which each bring their own characters."""
    with running(tmp_path_factory.mktemp("live") / "game") as game:
        yield game
        assert "Traceback" not in game.server_log()
