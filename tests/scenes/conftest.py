import pytest
from evennia.utils import create

from maple_shade.world.models import Scene


@pytest.fixture
def scene(table):
    """Ann runs it, and Bob is in the room."""
    table.bob.type("look")
    table.ann.type("+scene/start The knock")
    return Scene.objects.get()


@pytest.fixture
def roof(table):
    return create.create_object(type(table.room), key="Roof", nohome=True)


@pytest.fixture
def dee(table, roof):
    """A player who has never set foot in the parlor."""
    parlor, table.room = table.room, roof
    player = table.player("Dee")
    table.room = parlor
    return player


@pytest.fixture
def letters(table, dee):
    """A slow scene of Ann's, which Bob has joined."""
    table.ann.type(f"+scene/new Letters={table.bob.name}")
    table.bob.type("+scene/join")
    return Scene.objects.get(title="Letters")
