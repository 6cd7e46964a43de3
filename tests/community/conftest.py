import pytest


@pytest.fixture
def room(table):
    """Makes a room, and puts the players given in it."""
    from evennia.utils import create

    from maple_shade.world.models import Place

    def make(name, *players, ooc=False, tag=None):
        made = create.create_object("maple_shade.typeclasses.rooms.MapleRoom", key=name)
        Place(room_id=made.id, ooc=ooc).save()
        if tag:
            made.tags.add(tag, "maple_shade")
        for player in players:
            player.body.location = made
        return made

    return make


@pytest.fixture
def hide():
    """Puts a player behind their placeholder, and returns its name."""

    def place(player):
        player.type(f"/cnpc 0 Sniper_{player.sheet.pk}")
        assert player.sheet.mask
        return player.sheet.mask

    return place
