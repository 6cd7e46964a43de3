"""Fights for tests that need no server, in which every die is accounted for."""

import re
from collections import deque
from dataclasses import replace

from harness import as_typed
from harness.characters import BOOK, NOW, character
from maple_shade.rules import combat, gear
from maple_shade.rules.character import Item
from maple_shade.rules.combat import Context, Fighter
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.plans import Switches
from maple_shade.wording.fights.account import account
from maple_shade.wording.fights.tracker import tracker
from maple_shade.wording.layout import Screen, render

ANN, BOB, CAL, DEE, EVE, FAY, GUS = range(1, 8)
NAMES = dict(enumerate(["Ann", "Bob", "Cal", "Dee", "Eve", "Fay", "Gus"], 1))
WP = Switches(willpower=True)
MISS = 2
"""The face of any die that a test has not chosen, where it allows such dice."""


def person(*using, creature="human", book=BOOK, **given):
    """With 2 in Strength, Dexterity and Wits and 3 in Stamina, and these things in use."""
    usual = {"Strength": 2, "Dexterity": 2, "Wits": 2, "Stamina": 3, "Willpower": 4}
    who = character(creature, book, **usual | given)
    for name in using:
        who = gear.receive(who, Item(name))
        if book.gear[name].kind != "tool":
            who = gear.use(who, Item(name))
    return who


def plain(blocks):
    return re.sub(r"\|[a-z]", "", render(blocks, Screen(linear=True)))


def conceal(fight, context, fighter, seekers):
    """A step after which these others, and no more, have not located the fighter."""
    draft = FightDraft(fight, context)
    draft.require(fighter)
    draft.change(fighter, unlocated_by=tuple(seeker for seeker in seekers if seeker != fighter))
    return draft.result()


class ChosenDice:
    loaded = False

    def __init__(self, faces=""):
        self.faces = deque(map(int, faces.split()))
        self.unchosen = 0

    def throw(self, count):
        self.unchosen += max(0, count - len(self.faces))
        return tuple(self.faces.popleft() if self.faces else MISS for _ in range(count))


class Ring:
    """Ann, Bob and so on. With like traits they act in that order, as ties go to the first in."""

    def __init__(self, *people, npcs=(), begin=combat.start, placed=(), gaps=(), **faces):
        self.who = {key: replace(who, id=key, name=NAMES[key]) for key, who in enumerate(people, 1)}
        self.world = {"now": NOW}
        self.rolls = []
        given = {fighter.id: fighter for fighter in placed}
        fighters = [given.get(key, Fighter(key, npc=key in npcs)) for key in self.who]
        self._play(lambda context: begin(context, fighters, gaps), faces)

    @property
    def context(self):
        return Context(self.who, dice_for=self.dice.__getitem__, **self.world)

    def do(self, step, *args, **given):
        """Take a step. A keyword such as Ann="6 7" gives that roller's faces.

        A roller who is named must throw exactly those, and one more if initiative follows.
        """
        faces = {name: given.pop(name) for name in NAMES.values() if name in given}
        return self._play(lambda context: step(self.fight, context, *args, **given), faces)

    def _play(self, step, faces):
        self.dice = {key: ChosenDice(faces.get(name, "")) for key, name in NAMES.items()}
        context = self.context
        self.outcome = outcome = step(context)
        began = outcome.fight.round != getattr(self, "fight", combat.FightState()).round
        rolled_initiative = {one.id for one in outcome.fight.fighters if one.initiative.terms}
        for key, name in NAMES.items():
            spare = int(began and key in rolled_initiative)
            if name in faces:
                dice = self.dice[key]
                assert not dice.faces, f"{name} left {len(dice.faces)} dice unthrown"
                assert dice.unchosen <= spare, f"{name} threw {dice.unchosen - spare} more dice"
        self.fight, self.who = outcome.fight, self.who | dict(outcome.characters)
        self.rolls = list(outcome.rolls)
        numbers = [f"#{rolled.index + 1}" for rolled in outcome.rolls]
        self.said = plain(account(outcome, context, numbers))
        return self

    def declare(self, fighter, typed, *switches, **given):
        return self.do(as_typed.declare, [fighter], typed, *switches, **given)

    def declares(self, *typed):
        """One declaration each, in the order of their names. None is for one who makes none."""
        for fighter, words in enumerate(typed, 1):
            if words:
                self.declare(fighter, words)
        return self

    def resolve(self, **faces):
        return self.do(combat.resolve_round, **faces)

    def next(self, **faces):
        return self.do(combat.next_slot, **faces)

    def round(self, *typed, **faces):
        return self.declares(*typed).resolve(**faces)

    def change(self, fighter, **changes):
        self.who[fighter] = replace(self.who[fighter], **changes)
        return self

    def __getitem__(self, fighter):
        return next(one for one in self.fight.fighters if one.id == fighter)

    @property
    def awaited(self):
        return combat.awaited(self.fight, self.context)

    def plans(self, roller):
        return [rolled.roll.plan for rolled in self.rolls if rolled.roller == roller]

    def pools(self, roller):
        """The dice and difficulty of each of their rolls in the last step."""
        return [(plan.dice.total, plan.difficulty.total) for plan in self.plans(roller)]

    def wounds(self, fighter):
        wounds = self.who[fighter].wounds
        return wounds.bashing, wounds.lethal, wounds.aggravated

    def tracker(self, viewer=None, **given):
        return plain(tracker(self.fight, self.context, viewer, **given))
