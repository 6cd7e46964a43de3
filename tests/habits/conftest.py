import pytest


@pytest.fixture
def way(table):
    """Makes an exit to a new room, from the table's unless another is given."""
    from evennia.utils.create import create_object

    def make(name, start=None):
        end = create_object("maple_shade.typeclasses.rooms.MapleRoom", key=f"Beyond {name}")
        exit_class = "maple_shade.typeclasses.exits.MapleExit"
        return create_object(exit_class, name, start or table.room, destination=end)

    return make


@pytest.fixture
def public(table, settings, tmp_path):
    """A channel that Ann and Bob are on. Its log is written at once, and not by a thread."""
    from unittest.mock import patch

    from evennia.utils.create import create_channel

    def write(line, filename):
        with (tmp_path / filename).open("a") as log:
            log.write(f"{line}\n")

    settings.LOG_DIR = str(tmp_path)
    channel = create_channel("Public", aliases=["pub"], locks="listen:all();send:all()")
    for player in (table.ann, table.bob):
        channel.connect(player.account)
    with patch("evennia.utils.logger.log_file", write):
        yield channel
