import pytest

from harness import databases
from harness.live import Game


@pytest.fixture
def stored(tmp_path):
    """A game with a database, which has not been started."""
    game = Game(tmp_path / "stored")
    databases.provide(game.data)
    yield game
    game.kill()
