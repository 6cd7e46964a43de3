"""Players type any commands in any order, and nobody gains what the rulebook does not give.

The auditor keeps its own books from one command to the next, as a suspicious storyteller would.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from maple_shade.rules import health
from maple_shade.rules.character import Character
from maple_shade.rules.combat.draft import Context, FightDraft
from maple_shade.rules.combat.state import Fighter
from maple_shade.world import fights
from maple_shade.world.kernel import clock, sheets
from maple_shade.world.models import Fight

PLAYERS = ("Ann", "Bob", "Cal")
TEN_MINUTES = 600
BEATS_IN_AN_EXPERIENCE = 5
SHEET = "resolve=3, composure=3, occult=3, charisma=3, integrity=7, stealth=3, resources=3"
GEAR = ("knife", "taser", "kevlar vest", "riot shield", "sample of salt")
DECLARED = [
    *["attack {other}", "shoot {other}", "grapple {other}", "kick {other}"] * 2,
    *["attack {other}; flee", "flee", "dodge", "desperate", "pass", "break free", "let go"],
    *["tackle {other}", "disarm {other}", "move away", "move toward {other}", "stand", "tactic"],
]
QUIET_LINES = {
    **dict.fromkeys(
        ["+tactic warding=ghost rank 9/small", "+tactic warding=ghost rank 0/small"], 3
    ),
    **dict.fromkeys(["+scene/start", "+scene/stop", "+roll/private/shaken 3", "+lucky"], 1),
    "+tactic/perform": 8,
    "+roll/shaken 3": 3,
}
LINES = {
    **{f"+declare {words}": 2 * DECLARED.count(words) for words in DECLARED},
    **dict.fromkeys(["+combat/resolve", "+combat/skip me"], 14),
    **dict.fromkeys(["+combat/next", "+combat/join", "+combat/start {other}"], 9),
    **dict.fromkeys(["+combat/leave", "+combat/end"], 6),
    **dict.fromkeys(["+wear kevlar vest", "+stow kevlar vest", "+wield riot shield"], 2),
    **dict.fromkeys(["+combat/cover cover", "+combat/range {other}=9", "+buy club"], 2),
    **dict.fromkeys(["+combat/start", "+combat/side red", "+abort dodge", "+wield knife"], 1),
    **dict.fromkeys(["+ambush {other}", "+ambush/cancel", "+roll/wp 3", "+power Might=2 turns"], 2),
    **QUIET_LINES,
}
TO_BLOWS = "me +combat/start {other}, third +combat/join, "
A_ROUND = "me +combat/skip me, other +combat/skip me, third +combat/skip me, me +combat/resolve, "
PLOYS = [
    TO_BLOWS + ploy
    for ploy in (
        f"me +combat/leave, me +combat/join, me +declare attack {{other}}, {A_ROUND}",
        f"other +declare shoot {{me}}, me +pass, {A_ROUND}me +flee, {A_ROUND}me +combat/join",
        "Sam +apply {me}=stun 2 turns, me +buy club, me +combat/end, other +combat/end, "
        "third +combat/end, other +combat/start {me}",
        "other +declare attack {me}, me +combat/range {other}=9, me +combat/behind {other}",
        f"me +declare attack {{other}}, other +declare kick {{me}}, {A_ROUND}me +buy club",
    )
]
"""What a cheat would try, and chance would seldom type: each line with who types it."""
ACT, QUIET_FOR, SHARE_OF_PLOYS = 150, 35, 0.25
STORYTELLING = {
    0: ["+combat/end", *(f"+heal {name}=all" for name in PLAYERS)],
    **{count: [f"+apply {', '.join(PLAYERS)}=Shaken"] for count in (1, 12, 24)},
    70: ["+apply {}=stun 2 turns"],
    110: ["+time/advance 11m"],
}
"""What the storyteller types, at which command of each act. It is less than a day in all."""
JUDGED = {"attack", "return", "helpless", "beat"}
PLAYS_A_SLOT = ("+combat/resolve", "+combat/next")


@dataclass
class Seen:
    who: Character
    cents: int
    fighter: Fighter | None
    round: tuple[int, int] | None
    """The fight's id and its round."""
    yards: dict[int, int]
    """To each other fighter."""
    claims_are_over: bool

    @property
    def beats(self):
        return self.who.experience * BEATS_IN_AN_EXPERIENCE + self.who.beats

    @property
    def stun(self):
        return self.fighter.stun if self.fighter else 0

    @property
    def die(self):
        terms = self.fighter.initiative.terms if self.fighter else ()
        return terms[0].amount if terms else None

    @property
    def helpless(self):
        held = self.fighter and self.fighter.held_by is not None
        return bool(held or self.stun or self.who.stunned_until or health.is_down(self.who))

    @property
    def protection(self):
        return self.who.using("armor"), self.who.using("shield")


class Auditor:
    def __init__(self, stage):
        self.stage, self.now = stage, {}
        self.dice, self.gone, self.back_in = {}, {}, {}
        self.attacks, self.beats, self.refills = Counter(), Counter(), Counter()
        self.met = Counter()
        """How often each check had something to judge."""
        self.look()

    def look(self):
        self.before, self.now = self.now, {}
        for name in PLAYERS:
            sheet, fighter, round_ = self.stage.table.sheet(name), None, None
            yards, over = {}, False
            if fight := next(iter(Fight.linked_to(sheet.pk, Fight.fighter_ids)), None):
                people = {one.pk: one.character for one in sheets.by_ids(fight.fighter_ids)}
                draft = FightDraft(fights.state_of(fight), Context(people, clock.read(), None))
                fighter, round_ = draft.fighters[sheet.pk], (fight.pk, draft.round)
                yards = {key: draft.yards(sheet.pk, key) for key in {*draft.fighters} - {sheet.pk}}
                over = draft.round > 1 or any(one.turn.declared for one in draft.fighters.values())
            self.now[name] = Seen(sheet.character, sheet.balance, fighter, round_, yards, over)

    def audit(self, typist, line, told):
        self.look()
        for name in PLAYERS:
            was, now = self.before[name], self.now[name]
            self.points(name, was, now, line)
            self.deeds(was, now, line, own=name == typist)
            self.comings(name, was, now, left=name == typist and line == "+combat/leave", told=told)
            self.turns(name, was, now, line, told)

    def points(self, name, was, now, line):
        assert now.cents <= was.cents, "money"
        assert now.who.wounds.total >= was.who.wounds.total, "health"
        if now.who.points("Willpower") > was.who.points("Willpower"):
            self.refills[name] += 1
            assert self.refills[name] == 1, "one Tactic refills Willpower once a day"
        if gained := now.beats - was.beats:
            lost = {one.name for one in was.who.conditions} - {o.name for o in now.who.conditions}
            self.met["beat"] += 1
            assert "/private" not in line, "a Beat on a private roll"
            self.beats[name] += gained
            self.beats.update((name, condition, "had") for condition in lost)
            kinds = sum(key[0] == name for key in self.beats if isinstance(key, tuple))
            assert self.beats[name] <= kinds, "one Beat a day for each kind of Condition"

    def deeds(self, was, now, line, own):
        if line in PLAYS_A_SLOT:
            return
        if own and was.helpless:
            self.met["helpless"] += 1
            assert (now.who.gear, now.cents) == (was.who.gear, was.cents), "the helpless act"
        if own and was.stun:
            assert len(now.who.powers) <= len(was.who.powers), "the stunned use a power"
        if was.fighter and now.fighter and was.round[1]:
            assert now.protection == was.protection, "armor outside its turn"
            assert now.cents == was.cents, "shopping in a fight"
            assert now.stun >= was.stun, "a stun worn off outside a round"
            if was.claims_are_over:
                stayed = was.yards.keys() & now.yards.keys()
                assert all(now.yards[key] == was.yards[key] for key in stayed), "a late range"
                assert {*now.fighter.behind} <= {*was.fighter.behind}, "a late claim to be behind"
                assert now.fighter.cover == was.fighter.cover, "cover outside its turn"

    def comings(self, name, was, now, left, told):
        moment = clock.read()
        if was.fighter and not now.fighter:
            chosen = left or f"{name} flees" in told
            self.gone[name] = moment, was, chosen
        elif now.fighter and not was.fighter and name in self.gone:
            when, then, chosen = self.gone.pop(name)
            if moment - when >= TEN_MINUTES or not now.round[1]:
                self.dice.pop((name, now.round), None)
                self.attacks.pop((name, now.round), None)
                return
            self.met["return"] += 1
            assert len(now.fighter.shocks) >= len(then.fighter.shocks), "a taser's penalty shed"
            assert now.stun or not then.stun or then.fighter.lasting_stun, "a stun shed"
            if chosen and now.round[0] == then.round[0]:
                assert now.die in (then.die, None), "a new initiative die"
                self.back_in[name] = now.round

    def turns(self, name, was, now, line, told):
        if now.die is not None and now.round[1]:
            assert self.dice.setdefault((name, now.round), now.die) == now.die, "a rerolled die"
        verbs = ("attacks", "shoots at", "grabs at", "kicks", "tackles", "tries to disarm")
        if was.round and (made := sum(told.count(f"[Combat] {name} {verb} ") for verb in verbs)):
            self.met["attack"] += 1
            assert line in PLAYS_A_SLOT or not was.round[1], "an attack outside the order"
            assert self.back_in.get(name) != was.round, "an attack in the round of their return"
            assert not was.stun, "an attack while stunned"
            self.attacks[name, was.round] += made
            assert self.attacks[name, was.round] == 1, "a second turn in one round"


def typing(random, quiet):
    """One line or a ploy's several, each with its typist."""
    cast = dict(zip(("me", "other", "third"), random.sample(PLAYERS, 3), strict=True))
    if not quiet and random.random() < SHARE_OF_PLOYS:
        steps = (step.split(" ", 1) for step in random.choice(PLOYS).split(", ") if step)
        return [(cast.get(who, who), line.format(**cast)) for who, line in steps]
    choices = QUIET_LINES if quiet else LINES
    return [(cast["me"], random.choices([*choices], [*choices.values()])[0].format(**cast))]


def play(stage, seed, commands):
    random = Random(seed)
    for name in PLAYERS:
        stage.player(name)
        stage.staff(f"+stat {name}/{SHEET}", f"+approve/force {name}")
        stage.staff(*(f"+gear/give {name}={item}" for item in GEAR))
    stage.does("Ann", "+cell/create Vigil")
    stage.staff("+cell/add Vigil=Bob", "+tactic/grant Vigil=warding")
    auditor, coming = Auditor(stage), []
    for count in range(commands):
        if count % 10 == 0:
            for name in PLAYERS:
                stage.table.load(name, *(random.randint(1, 10) for _ in range(100)))
        if lines := STORYTELLING.get(count % ACT):
            stage.staff(*(line.format(random.choice(PLAYERS)) for line in lines))
            auditor.look()
            if "+combat/end" in lines:
                auditor.gone.clear()
        (typist, line), *coming = coming or typing(random, quiet=count % ACT < QUIET_FOR)
        if typist == "Sam":
            stage.staff(line)
            auditor.look()
            continue
        stage.st.heard()
        stage.does(typist, line)
        told = " ".join(stage.st.heard().split())
        try:
            auditor.audit(typist, line, told)
        except AssertionError as error:
            error.add_note(f"Command {count}, {typist}: {line}\n{told}")
            raise
    return auditor.met


@pytest.mark.parametrize("seed", range(2))
def test_nobody_gains_by_any_order_of_commands(stage, seed):
    assert play(stage, seed, 2 * ACT).keys() == JUDGED


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("seed", range(2, 5))
def test_nor_in_longer_games(stage, seed):
    assert play(stage, seed, 6 * ACT).keys() == JUDGED
