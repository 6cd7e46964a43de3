"""Magic as data, and the chances of a ritual."""

from itertools import product

import pytest

from harness.characters import character, house, request
from harness.table import flat
from maple_shade.rules import extended, rolls
from maple_shade.rules.dice import LoadedDice
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal

WITCH = """
traits.Craft = { kind = "core" }
traits.Doom = { kind = "core", highest = 4 }
traits.Weather = { kind = "power", group = "Ways" }

[creatures.witch]
body = "mortal"
sections = { Ways = {}, Gift = { traits = ["Craft", "Doom"] } }
spells = { section = "Ways", roll = "Craft", backlash = "Doom", vulgar = 6 }
"""


def test_a_house_can_give_spells_to_a_creature_of_its_own(table):
    table.house(WITCH)
    table.st.type(f"+stat {table.ann.name}/creature=witch, craft=2, weather=2, doom=2")
    table.load("Ann", 1, 7)
    said = flat(table.ann.type("+cast weather 2=vulgar"))
    assert "difficulty 8" in said
    assert "earns 3 Doom, and has 4" in said


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('powers.X = { cast_as = "mgae" }', 'Did you mean "mage"'),
        ('powers.X = { cast_as = "mage" }', "one of the Spheres"),
        ('powers.X = { cast_as = "mage", needs = { Life = 1 }, roll = "Wits" }', "leave it out"),
        ("powers.X = { vulgar = true }", "only a spell"),
        ('powers.X = { cast_as = "demon", on_tainted_self = ["Shaken"] }', "has no roll"),
        ('powers.X = { cast_as = "changeling", needs = { Spring = 1, Winter = 1 } }', "only one"),
        ('powers.X = { cast_as = "changeling", realms = ["Prop"] }', 'no "Prop"'),
        ('creatures.mage.spells.roll = "Arte"', 'Did you mean "Arete"'),
        ('creatures.mage.evocations = { section = "Spheres", taint = "Paradox" }', "only one of"),
    ],
)
def test_a_bad_table_is_refused_by_cause(toml, cause):
    with pytest.raises(Refusal, match=cause):
        house(toml)


def test_the_chances_of_a_ritual_match_every_way_that_its_dice_can_fall():
    who, first = character(), request(1, vs=7, willpower=True)
    plans = [plan_unchecked(who, one) for one in (first, extended.after_the_first(first))]
    reached = botched = 0
    for faces in product(range(1, 11), repeat=3):
        dice = LoadedDice(faces)
        made = extended.roll_toward(
            3, 3, first, lambda one, dice=dice: rolls.throw_plan(plan_unchecked(who, one), dice)
        )
        reached += sum(one.successes for one in made) >= 3
        botched += made[-1].verdict is Verdict.BOTCH
    found = extended.chances(3, 3, *map(odds_of, plans))
    assert found == pytest.approx((reached / 1000, botched / 1000))
