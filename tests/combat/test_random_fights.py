"""Seeded fights in which everyone does anything at all."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import msgspec
import pytest

from harness import as_typed
from harness.characters import BOOK, NOW, suffering
from harness.fights import NAMES, conceal, person
from maple_shade.rules import combat, health
from maple_shade.rules.character import HeldCondition
from maple_shade.rules.combat import Context, Fighter, FightState
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.rounds import has_stopped
from maple_shade.rules.creatures import a_turn
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.block_data import as_data
from maple_shade.wording.fights.account import account
from maple_shade.wording.fights.brief import in_brief
from maple_shade.wording.fights.tracker import tracker

pytestmark = pytest.mark.slow

STEPS = 200
TRAITS = ("Strength", "Dexterity", "Stamina", "Wits", "Brawl", "Melee", "Firearms", "Dodge")
DEFENSES = ["dodge", "block", "parry", "desperate", "dodge {}", "break free"]
DECLARATIONS = [
    *DEFENSES,
    *["attack {}", "shoot {}", "grapple {}", "clinch {}"] * 3,
    *["punch {}", "throw knife at {}", "aim {}", "hold", "clinch", "joint lock", "let go"],
    *["touch {} with wits + 3 vs 7", "move to {}", "move away from {}", "move behind {}"],
    *["move away", "move prone", "pass", "other shout", "nonsense {}"],
    *["claw {}", "bite {}", "bite", "drain", "drain {} for 1", "shift crinos", "shift apocalyptic"],
    *["shift homid", "shift hispo now", "shift crinos; claw {}", "grapple {0}; drain {0}"],
    *["kick {} in the head", "tackle {}", "sweep {}", "disarm {}", "stand", "stake {}"],
    *["burst {}", "full auto {}", "reload", "first aid {}", "unstake {}", "stow knife"],
    *["wear kevlar vest", "wield knife", "tackle {}; stand"],
]
GEAR = [
    "SMG",
    "wooden stake",
    "silver knife",
    "club",
    "light pistol",
    "taser",
    "taser",
    "riot shield",
    "kevlar vest",
]


class SeededDice:
    loaded = False

    def __init__(self, seed):
        self.random = Random(seed)

    def throw(self, count):
        return tuple(self.random.randint(1, 10) for _ in range(count))


def anyone(random, key):
    ratings = {trait: random.randint(1, 5) for trait in TRAITS}
    ratings |= {name: random.randint(0, 1) for name in ("Celerity", "Lucky", "Self_Confident")}
    creature = random.choice(list(BOOK.creatures))
    who = person("knife", *random.sample(GEAR, 2), creature=creature, **ratings)
    held = ["Steadfast", "Demoralized", HeldCondition("Cowed", random.randint(1, 6), "someone")]
    who = suffering(who, *random.sample(held, random.randint(0, 2)))
    form = random.choice(who.kind.forms or [""])
    who = replace(who, spent={"Blood": who.rating("Blood") // 2} if who.kind.undead else {})
    return replace(who, id=key, name=NAMES[key], form=form, guard=random.randint(0, 1))


def any_step(random, fight, ids):
    one, other = random.choice(fight.ids), random.choice(ids)
    # Otherwise most rounds would be forced through with nothing declared.
    undeclared = [one.id for one in fight.fighters if not (one.turn.declared or fight.under_way)]
    declarer = random.choice(undeclared or [one])
    chosen = random.choice(["willpower", "lucky", "steadfast", *["specialty"] * 9])
    switches = Switches(**{chosen: random.random() < 0.5})

    def typed(options, most=1):
        picked = random.choices(options, k=random.choice([1, 1, most]))
        return "; ".join(words.format(NAMES[random.choice(ids)]) for words in picked)

    steps = [
        (10 + 60 * len(undeclared), as_typed.declare, [declarer], typed(DECLARATIONS, 2), switches),
        (8, as_typed.declare, [one], typed([*DECLARATIONS, "none"]), switches, True),
        (1, as_typed.declare, [one], "flee"),
        (14, combat.next_slot, True),
        (4, combat.resolve_round, True),
        (8, as_typed.abort, one, typed(DEFENSES), switches),
        (2, as_typed.set_reflex, one, typed(DEFENSES), switches),
        (6, as_typed.retarget, one, NAMES[other], switches, random.random() < 0.5),
        (1, combat.set_range, one, other, random.randint(0, 30)),
        (1, combat.set_behind, one, other),
        (1, combat.set_cover, one, random.choice(list(combat.Cover))),
        (1, combat.skip, one),
        (1, combat.waive, ids[: random.randint(1, 6)]),
        (1, combat.take_sides, {random.choice(["red", "blue", ""]): [one]}),
        (2, combat.join, [Fighter(other, npc=random.random() < 0.5)]),
        (1, combat.leave, one, random.random() < 0.5),
        (1, conceal, one, [other]),
        (2, combat.locate, other, one),
    ]
    return random.choices(steps, [step[0] for step in steps])[0][1:]


def reloaded(fight):
    return msgspec.convert(json.loads(json.dumps(msgspec.to_builtins(fight))), FightState)


def context_for(people, seed):
    dice = {key: SeededDice(f"{seed} {key}") for key in people}
    return Context(people, NOW, dice.__getitem__)


def check(before, people, outcome):
    for who in outcome.characters.values():
        assert min(who.wounds.bashing, who.wounds.lethal, who.wounds.aggravated) >= 0
        assert who.wounds.total <= len(health.levels(who))
        assert all(gone <= a_turn(who, pool) for pool, gone in who.spent_this_turn.items())
        assert all(0 < gone <= who.rating(pool) for pool, gone in who.spent.items())
    helpless = {one.id for one in before.fighters if one.stun or health.is_down(people[one.id])}
    for rolled in outcome.rolls:
        assert rolled.roller not in helpless or rolled.roll.plan.purpose.startswith("to soak")
    for event in outcome.events:
        if isinstance(event, combat.events.Attacked):
            assert event.actor not in helpless
            assert not (event.defense and event.target in helpless)
        elif isinstance(event, combat.events.Damaged) and (event.stunned_through or event.down):
            helpless.add(event.target)
    fighters = {one.id: one for one in outcome.fight.fighters}
    for one in fighters.values():
        assert one.holding is None or fighters[one.holding].held_by == one.id
        assert one.held_by is None or fighters[one.held_by].holding == one.id


def check_that_the_round_ends(fight, people, seed):
    """Slot by slot, it comes to the same as all at once."""
    at_once = combat.resolve_round(fight, context_for(people, seed), force=True)
    context, now = context_for(people, seed), fight
    for _ in range(2 * len(fight.fighters) + 1):
        outcome = combat.next_slot(now, context, force=True)
        context = replace(context, characters=context.characters | outcome.characters)
        now = outcome.fight
        if now.over or now.round > fight.round or has_stopped(FightDraft(now, context)):
            break
    else:
        pytest.fail("The round never ended.")
    assert (now, context.characters) == (at_once.fight, people | at_once.characters)


@pytest.mark.parametrize("seed", range(50))
def test_a_random_fight_keeps_the_rules(seed):
    random = Random(seed)
    people = {key: anyone(random, key) for key in range(1, 7)}
    entrants = [Fighter(key, npc=key > 3) for key in range(1, 6)]
    outcome = combat.start(context_for(people, seed), entrants)
    fight, people = outcome.fight, people | outcome.characters
    for count in range(STEPS):
        if fight.over:
            break
        step, *args = any_step(random, fight, list(people))
        context = context_for(people, (seed, count))
        try:
            outcome = step(fight, context, *args)
        except Refusal:
            assert step not in (combat.next_slot, combat.resolve_round)
            continue
        assert reloaded(outcome.fight) == outcome.fight
        assert step(reloaded(fight), context_for(people, (seed, count)), *args) == outcome
        check(fight, people, outcome)
        told = account(outcome, context, [f"#{rolled.index}" for rolled in outcome.rolls])
        lines = [block["text"] for block in as_data(told)]
        assert all(line.startswith("[Combat] ") for line in lines)
        assert all(f"#{rolled.index}" in "".join(lines) for rolled in outcome.rolls)
        brief = in_brief(outcome, context, [f"#{rolled.index}." for rolled in outcome.rolls])
        assert all(f"#{rolled.index}." in "".join(brief) for rolled in outcome.rolls)
        assert len(brief) <= len(lines)
        fight, people = outcome.fight, people | outcome.characters
        if count % 10 == 0 and not fight.over:
            check_that_the_round_ends(fight, people, seed)
            tracker(fight, context_for(people, seed), 1)
            with suppress(Refusal):
                odds = as_typed.chance_to_hit(fight, context, 1, "attack Bob").odds
                assert sum(odds.counts) == pytest.approx(1)
    people |= combat.end(fight, context_for(people, seed)).characters
    assert not any(who.fighting for who in people.values())
