import pytest

VAMPIRE = (
    "creature=vampire, clan=Toreador, generation=2, conscience=3, self-control=3, courage=4, "
    "str=2, cha=2, subterfuge=1, herd=3"
)


@pytest.fixture
def night(table):
    """Ann is a vampire with 12 Blood and Humanity 6, Bob a werewolf with 5 Rage, Cal a mortal."""
    for player in (table.ann, table.bob, table.cal):
        player.heard()
    table.st.type(f"+stat Ann/{VAMPIRE}")
    table.st.type("+stat Bob/creature=werewolf, auspice=ahroun")
    for player in table.players.values():
        player.heard()
    return table
