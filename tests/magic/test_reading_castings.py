"""Whatever is typed after `cast` or `use` is refused, or can be stored and played."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.characters import NOW, character, house, quickly
from harness.magic import ROWS
from maple_shade.rules import combat
from maple_shade.rules.combat.applying import apart
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import Action
from maple_shade.rules.dice import LoadedDice
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.declarations import read_actions

BOOK = house(ROWS)
_DOTS = {"Forces": 3, "Prime": 2, "Wayfare": 1, "Lore_of_Awakening": 1, "Actor_Realm": 2}
CASTER = character("mage", BOOK, Arete=3, Torment=6, Quintessence=2, Glamour=2, **_DOTS)
OPENINGS = (
    "cast forces 3|cast prime 1, for 2|cast wayfare 1|cast awakening 1|cast|use test flare"
    "|use knack for trouble|use leapfrog|use test mending|use second wind"
)
OPTIONS = (
    "vulgar|witnessed|coin|openly|2 quint|quint 3|1 glamour|bunk 2|bunk|actor|prop|to 4|to 3 in 2"
    "|+4|-3|-0|1.5|wits + 1|vs 9|5|Bob|for|for a laugh|=|on|"
)


@settings(quickly, max_examples=400)
@given(
    st.sampled_from(OPENINGS.split("|")),
    st.sampled_from(["", " on Bob", " at me"]),
    st.lists(st.sampled_from(OPTIONS.split("|")), max_size=2),
)
def test_a_casting_is_refused_or_plays_and_never_mints_points(opening, target, options):
    people = {1: CASTER, 2: character(book=BOOK, id=2, name="Bob")}
    dice = LoadedDice([1, 2, 2, 9, 7, 6, 3] * 20)
    stage, context = apart([1, 2]), combat.Context(people, NOW, lambda _: dice)
    try:
        typed = f"{opening}{target}={', '.join(options)}"
        (action,) = read_actions(FightDraft(stage, context), 1, typed)
        after = combat.use_at_once(stage, context, 1, action).characters.get(1, CASTER)
    except Refusal:
        return
    assert msgspec.json.decode(msgspec.json.encode(action), type=Action) == action
    assert all(0 <= after.points(pool) <= 2 for pool in ("Quintessence", "Glamour"))
    assert 0 <= after.rating("Paradox") <= 8
