"""What a panel may show of someone's own part in an ambush."""

from maple_shade.world import ambush
from maple_shade.world.panel import parts


def commands_of(player) -> list[str]:
    return [one["command"] for one in parts.panel_of(player.body).parts["ambush"]["actions"]]


def test_each_side_is_offered_only_its_own_next_steps(street):
    street.hide()
    street.stalk(3, 2, "150 yards")
    outlook = ambush.outlook_of(street.ann.sheet)
    assert (outlook.mask, outlook.target) == (street.mask, "Bob")
    assert commands_of(street.ann) == ["+ambush/aim", "+ambush/fire", "+ambush/cancel"]
    assert ambush.outlook_of(street.bob.sheet) == ambush.Outlook()
    street.does("Ann", "+ambush/aim")
    assert commands_of(street.ann) == ["+ambush/fire", "+ambush/cancel"]
    street.load(Ann="9 2 2 2 2  9 2 2 2 2 2 2 2 2")
    street.does("Ann", "+ambush/fire")
    assert (commands_of(street.ann), commands_of(street.bob)) == ([], ["+spot"])
    street.load(Bob="2 2 2 2 2")
    street.does("Bob", "+spot")
    assert commands_of(street.bob) == []
