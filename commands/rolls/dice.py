"""Rolling dice."""

import re
from dataclasses import replace

from maple_shade.commands.base import GameCommand, said, split
from maple_shade.rules.extended import MOST_ROLLS, MOST_SUCCESSES
from maple_shade.rules.names import whole_number, with_word
from maple_shade.rules.phrases import listed
from maple_shade.rules.plain_dice import PlainDice
from maple_shade.rules.planning import RollRequest, plan_roll
from maple_shade.rules.plans import System
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import ABILITIES
from maple_shade.syntax.effects import claimable, read_claims
from maple_shade.syntax.plain_dice import read_plain_dice
from maple_shade.syntax.rolls import (
    AGAINST,
    ROLL_FLAGS,
    Remarks,
    RollText,
    cut_audience,
    cut_remarks,
    read_roll,
    request_for,
    system_for,
)
from maple_shade.world import community, recording, rolls
from maple_shade.world.kernel import mutes
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.models.sheets import existing
from maple_shade.world.rolls import free_rolls, throwing

_COSTLY = {"wp", "lucky", "steadfast", "shaken", "dramatic"}
_OPEN_KINDS = ("attribute", *ABILITIES)
_OPEN_TRAITS = ("Willpower", "Resolve", "Composure", "Integrity")


class RollingCommand(GameCommand):
    help_category = "Dice"
    open_to_runners = True
    flags = {**ROLL_FLAGS, "private": "private"}
    remarks = Remarks()

    def audience(self, names: str | None) -> Audience:
        if names is None and "private" not in self.chosen:
            return Audience.everyone_in(self.actor.here())
        told = self.actor.find_all(names, shown=True) if names is not None else []
        return Audience.only(self.actor.room, [self.actor.sheet, *told])

    def cut(self) -> tuple[str, str | None]:
        """The text without its remarks, which `remarked` adds back, and any names after =."""
        text, names = cut_audience(self.text)
        text, self.remarks = cut_remarks(text.strip(), self.names_about)
        return text, names

    def names_about(self, word: str) -> list[str]:
        present = (sheet.shown_name for sheet in in_sight(self.actor.room))
        return [
            *with_word(word, self.book.traits),
            *claimable(rolls.roller(self.actor.sheet)),
            *present,
        ]

    def purpose(self) -> str:
        if (reason := self.remarks.reason) is None:
            return ""
        self.needs("<pool> for <reason>", reason)
        mutes.refuse(self.caller, "give a reason")
        return f"for {said(reason)}"

    def remarked(self, request: RollRequest, sheet: Sheet | None = None) -> RollRequest:
        if purpose := self.purpose():
            request = replace(request, purpose=", ".join(filter(None, [request.purpose, purpose])))
        if (using := self.remarks.using) is not None:
            claimed = read_claims(rolls.roller(sheet or self.actor.sheet), using)
            request = replace(request, switches=replace(request.switches, using=claimed))
        return request

    def aimed(self, read: RollText, audience: Audience | None = None) -> tuple[RollRequest, str]:
        """The request, and the name of whom it is aimed at."""
        request = self.remarked(request_for(self.book, read, self.chosen))
        if not read.at:
            return request, ""
        target = self.actor.find_here(read.at)
        request = replace(request, target_id=target.pk, opponent=rolls.roller(target))
        if audience and self._pries(target, audience):
            request = replace(request, foreseen=True)
        return request, target.shown_name

    def _pries(self, target: Sheet, audience: Audience) -> bool:
        """Behind someone's back, an effect against their kind would be a free test of it."""
        knows = self.actor.is_storyteller or self.actor.runs(target)
        return audience.private and not knows and target.puppet not in audience.bodies


class CmdRoll(RollingCommand):
    """
    Roll a pool of traits and numbers.

    Usage:
      +roll[/switches] <pool> [vs <difficulty>] [at <name>] [=<names>]
      +roll <pool> [vs <difficulty>] [using <source>] [for <reason>]
      +roll <pool> against <name>[/switches]:<pool>
      +roll/extended <pool> to <successes> [in <rolls>]
      +roll <dice>, such as 1d100 or 2d6 + 3, to add up other dice

    Examples:
      +roll dex + firearms vs 8
      +roll/cofd/9 resolve + occult
      +roll str + athletics for the locked gate
      +roll strength against Bob:strength
      +roll/extended int + academics to 10 in 5

    The difficulty is 6 unless you give one; diff 8, @8, =8, /8 and t8 after the
    pool work too, and 5d10 is a pool of 5. Wounds, armor, powers and Conditions
    count by themselves. Names after = make the roll private to those people,
    and "at" says whom it is aimed at. "using" claims an effect that +effect
    lists as "if claimed".

    Switches:
      /wp          spend Willpower: a sure success, or 3 Chronicles dice
      /spec        a specialty applies, so 10s count twice
      /lucky       reroll with Lucky if this fails
      /steadfast   use Steadfast; /shaken chooses to fail
      /nowound     leave out the wound penalty, as for soak or damage
      /private     only you see it
      /cofd        Chronicles dice; /classic is the other system
      /8 /9 /0     8-again, 9-again or no-again; these imply /cofd,
      /rote        as do a rote action and
      /dramatic    making a failure a dramatic one

    See also +why, +odds, +rule dice and +rule chronicles.
    """

    key = "+roll"
    verbs = {"extended": Role.PLAYER}

    def do(self) -> None:
        self.needs("<pool> [vs <difficulty>], such as +roll dex + firearms vs 7", self.text)
        text, names = self.cut()
        if AGAINST.search(text):
            self._contest(text, names)
            return
        if dice := read_plain_dice(text.strip()):
            self._add_up(dice, names)
            return
        if re.search(r"\bto +[0-9]", text, re.IGNORECASE):
            raise Refusal("To roll toward a total, type: +roll/extended <pool> to <successes>")
        read, audience = read_roll(text), self.audience(names)
        request, aimed_at = self.aimed(read, audience)
        free_rolls.roll_freely(self.actor.sheet, request, audience, aimed_at)

    def _add_up(self, dice: PlainDice, names: str | None) -> None:
        if self.chosen - {"private"} or self.remarks.using is not None:
            raise Refusal(
                "Dice that are only added up take no effects, and no switch but /private."
            )
        sheet, audience = self.actor.sheet, self.audience(names)
        if audience.private:
            audience = replace(audience, bodies=community.hearers(sheet, audience.bodies))
        free_rolls.add_up(sheet, dice, self.purpose(), audience)

    def do_extended(self) -> None:
        text, names = self.cut()
        read = read_roll(text, ("to", "in"))
        self.needs("<pool> to <successes> [in <rolls>]", read.pool, read.numbers.get("to", ""))
        target = whole_number(read.numbers["to"], "The successes to reach", 1, MOST_SUCCESSES)
        typed = read.numbers.get("in", str(MOST_ROLLS))
        most = whole_number(typed, "The number of rolls", 1, MOST_ROLLS)
        sheet, audience = self.actor.sheet, self.audience(names)
        request, aimed_at = self.aimed(read, audience)
        plan = plan_roll(rolls.roller(sheet), request, recording.now())
        hopeless = plan.system is System.CLASSIC and plan.dice.total < 1
        free_rolls.extended(sheet, request, target, 1 if hopeless else most, audience, aimed_at)

    def _contest(self, text: str, names: str | None) -> None:
        own_text, rest = AGAINST.split(text, maxsplit=1)
        who, their_text = split(rest, ":")
        self.needs("<pool> against <name>:<pool>", own_text.strip(), who, their_text)
        name, *switches = who.split("/")
        other = self.actor.find_here(name.strip())
        their_flags = {self.flags.get(self.switch(typed), "") for typed in switches}
        if other == self.actor.sheet:
            raise Refusal("A contest takes two different characters.")
        if their_flags & _COSTLY:
            self.actor.must_be(Role.STORYTELLER, f"spend or risk what is {other.shown_name}'s")
        if rolls.is_veiled(other):
            self.actor.must_be(Role.STORYTELLER, f"roll for {other.shown_name}")
        own, theirs = read_roll(own_text), read_roll(their_text)
        own.difficulty = own.difficulty or theirs.difficulty
        theirs.difficulty = theirs.difficulty or own.difficulty
        system = system_for(self.book, self.chosen | their_flags, own.difficulty)
        answer = request_for(self.book, theirs, their_flags, system)
        self._guard_secrets(other, answer)
        audience = self.audience(names)
        if audience.private:
            audience = replace(audience, bodies=[*audience.bodies, existing(other.puppet)])
        free_rolls.contested(
            (self.actor.sheet, self.remarked(request_for(self.book, own, self.chosen, system))),
            (other, answer),
            audience,
        )

    def _guard_secrets(self, other: Sheet, answer: RollRequest) -> None:
        """The number of dice would tell who is a vampire, or rich."""
        if self.actor.is_storyteller or self.actor.runs(other):
            return
        named = dict.fromkeys(part.trait for part in answer.pool.parts if part.trait)
        secret = [
            name
            for name in named
            if self.book.traits[name].kind not in _OPEN_KINDS and name not in _OPEN_TRAITS
        ]
        if secret:
            raise Refusal(
                f"Only a storyteller can roll {other.shown_name}'s {listed(secret)}. "
                f"{other.shown_name} can, by starting the contest."
            )


class CmdChance(RollingCommand):
    """
    Roll a chance die: only a 10 succeeds, and a 1 is a dramatic failure.

    Usage:
      +chance[/switches] [=<names>]

    Example:
      +chance

    It takes the Chronicles switches of +roll.
    """

    key = "+chance"

    def do(self) -> None:
        rest, names = self.cut()
        self.text = rest.strip()
        self.takes_nothing()
        request = self.remarked(request_for(self.book, RollText("0"), self.chosen | {"cofd"}))
        free_rolls.roll_freely(self.actor.sheet, request, self.audience(names))


class CmdLucky(GameCommand):
    """
    Reroll your last roll with the Lucky Merit.

    Usage:
      +lucky

    Example:
      +lucky

    It works on a classic roll that failed or botched, once per roll and three
    times in an IC month. For any but a plain +roll, add /lucky beforehand.
    """

    key = "+lucky"
    help_category = "Dice"
    open_to_runners = True

    def do(self) -> None:
        self.takes_nothing()
        throwing.reroll_last(self.actor.sheet)
