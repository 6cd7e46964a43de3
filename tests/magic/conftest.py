import pytest

from harness.magic import ROWS


@pytest.fixture
def casters(table):
    """Ann is a changeling, Bob a demon and Cal a mage."""
    table.house(ROWS)
    for name in ("Ann", "Bob", "Cal"):
        table.player(name)
    for line in (
        "Ann/creature=changeling, wayfare=2, actor realm=3, prop realm=1, glamour=4, stamina=2",
        "Bob/creature=demon, torment=7, lore of awakening=1, stamina=3, medicine=1, willpower=3",
        "Cal/creature=mage, arete=3, forces=3, prime=2, willpower=5, quintessence=5",
    ):
        table.st.type(f"+stat {line}")
    for player in table.players.values():
        player.heard()
    return table
