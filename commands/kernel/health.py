"""Wounds and Conditions."""

import re
from dataclasses import replace
from functools import partial
from itertools import starmap

from maple_shade.commands.base import GameCommand, said, split, split_name
from maple_shade.rules import combat, conditions, health, traits
from maple_shade.rules.character import Character, Fate, Harm, HeldCondition, Wounds
from maple_shade.rules.limits import beat_from
from maple_shade.rules.names import choose, fold, matching, pick, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.kernel.sheets import (
    condition_list,
    health_track,
    health_words,
    pool_words,
    seen_health_words,
    wound_words,
)
from maple_shade.world import fights, recording, tactics
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_HARMS = {harm.value: harm for harm in Harm}


class WoundCommand(GameCommand):
    help_category = "Sheet"
    open_to_runners = True
    flags = {name: name for name in _HARMS}

    def wound(self) -> tuple[str, Harm, int]:
        """From `[name=]2l`, `[name/]lethal=2` or `/l [name=]2`."""
        self.needs(f"[<name>=]<levels><type>, such as {self.key} 2l", self.text)
        name, amount = split_name(self.text, "=")
        name, kind = split(name, "/")
        found = re.fullmatch(r"([+-]? *[0-9.]+) *([^\W\d]*)", amount)
        if not found:
            raise Refusal(f"{quoted(amount)} is not an amount of damage. Write 2l or 2 lethal.")
        if not (kind or found[2] or self.chosen) and fold(name) in _HARMS:
            name, kind = "", name
        kinds = {pick(typed, _HARMS, "damage type") for typed in (kind, found[2]) if typed}
        kinds |= {Harm(flag) for flag in self.chosen}
        if len(kinds) != 1:
            raise Refusal("Name one type of damage: bashing, lethal or aggravated, as in 2l.")
        return name, kinds.pop(), whole_number(found[1], "The levels of damage", 1, 100)

    def conclude(self, sheet: Sheet, character: Character, deed: str) -> None:
        self.report(sheet, f"[Health] {sheet.name} {deed}, and is {health_words(character)}.")
        sheets.update(sheet, character)


class CmdHurt(WoundCommand):
    """
    Mark damage on a health track.

    Usage:
      +hurt [<name>=]<levels><type>

    Examples:
      +hurt 2l
      +hurt 1 bashing

    The types are bashing, lethal and aggravated. +hurt/l 2 and
    +hurt Bob/lethal=2 work too. It is marked as given; +soak rolls to soak it
    first. The room is told, and in a fight it can stun. Only a storyteller can
    hurt someone else.
    """

    key = "+hurt"

    def do(self) -> None:
        name, harm, amount = self.wound()
        for sheet in self.actor.subjects(name, "hurt someone else"):
            hurt = health.hurt(sheet.character, harm, amount)
            state = seen_health_words(hurt)
            line = f"[Health] {sheet.shown_name} takes {amount} {harm}, and is {state}."
            step = partial(combat.mark_wound, target=sheet.pk, harm=harm, levels=amount)
            fights.play(step, [sheet], "[Health]", [line])
            self.reply(f"That makes {wound_words(hurt)}.")


class CmdHeal(WoundCommand):
    """
    Take damage off a health track.

    Usage:
      +heal [<name>=]<levels><type>
      +heal [<name>=]all

    Example:
      +heal Ann=1b

    Vampires and demons heal themselves this way, for a point of Blood or Faith
    a level, or five for aggravated. Most others heal on the IC clock. Any other
    healing takes a storyteller.
    """

    key = "+heal"

    def do(self) -> None:
        name, amount = split_name(self.text, "=")
        if amount.lower() == "all":
            self.actor.must_be(Role.STORYTELLER, "heal every wound at once")
            for sheet in _hurt_among(self.actor.subjects(name, "")):
                healed = health.heal(replace(sheet.character, wounds=Wounds()), Harm.BASHING, 0)
                self.conclude(sheet, healed, "is healed")
            return
        name, harm, levels = self.wound()
        named = self.actor.subjects(name, "heal someone else")
        for sheet in [one for one in named if getattr(one.character.wounds, harm)] or named:
            self._heal(sheet, harm, levels, named=bool(name))

    def _heal(self, sheet: Sheet, harm: Harm, levels: int, named: bool) -> None:
        who = sheet.character
        if self.actor.is_storyteller and (named or not who.kind.heals_with):
            levels = min(levels, getattr(who.wounds, harm)) or levels
            self.conclude(sheet, health.heal(who, harm, levels), f"heals {levels} {harm}")
            return
        self.conclude(sheet, health.heal_by_spending(who, harm, levels), f"heals {levels} {harm}")
        self.reply(f"That leaves {pool_words(sheet.character, who.kind.heals_with)}.")


def _hurt_among(named: list[Sheet]) -> list[Sheet]:
    if not (hurt := [sheet for sheet in named if sheet.character.wounds.total]):
        refuse_if_any(f"{sheet.name} has no wounds to heal." for sheet in named)
    return hurt


class CmdHealth(WoundCommand):
    """
    See a health track, and when it next heals.

    Usage:
      +health [<name>]
      +health/revive <name>
      +health/dead <name>

    Example:
      +health

    Seeing someone else's takes a storyteller. The game never kills anyone: it
    marks them dying, and a storyteller rules with /revive or /dead.
    """

    key = "+health"
    flags = {}
    verbs = {"revive": Role.STORYTELLER, "dead": Role.STORYTELLER}

    def do(self) -> None:
        for sheet in self.actor.subjects(self.text, "see someone else's health"):
            self.reply(*health_track(sheet.character, recording.now()))

    def do_revive(self) -> None:
        self._rule(Fate.ALIVE, "lives")

    def do_dead(self) -> None:
        self._rule(Fate.DEAD, "dies")

    def _rule(self, fate: Fate, deed: str) -> None:
        self.needs("<name>", self.text)
        for sheet in self.actor.subjects(self.text, ""):
            if sheet.character.fate is fate:
                raise Refusal(f"{sheet.name} is already {fate}.")
            ruled = replace(sheet.character, fate=fate)
            line = f"[Health] {sheet.shown_name} {deed}, and is {seen_health_words(ruled)}."
            messages.send(fights.witnesses_of(sheet), line, kind=MessageKind.COMBAT)
            messages.keep_for_login([sheet], [line])
            sheets.update(sheet, ruled)
            if fate is Fate.DEAD and tactics.is_missed(sheet):
                tactics.lose_member(sheet, betrayed=False)


class CmdCondition(GameCommand):
    """
    See your Conditions. They change your rolls by themselves.

    Usage:
      +condition [<name>]
      +condition/add <name>=<condition>[/<source>]
      +condition/resolve <name>=<condition>[/<source>]
      +condition/remove <name>=<condition>[/<source>]

    Examples:
      +condition
      +condition/add Ann=Cowed/Bob

    All but seeing your own takes a storyteller. /resolve earns a Beat, once
    an IC day for each Condition, and /remove does not. Frustrated takes a Tactic
    and its target, as in Frustrated/Exorcism/Shade. +rule conditions lists all.
    """

    key = "+condition"
    aliases = ("+conditions",)
    help_category = "Sheet"
    open_to_runners = True
    verbs = dict.fromkeys(("add", "resolve", "remove"), Role.STORYTELLER)

    def do(self) -> None:
        for sheet in self.actor.subjects(self.text, "see someone else's Conditions"):
            self.reply(*condition_list(sheet.character, recording.now()))

    def _named(self) -> list[tuple[Sheet, str, str]]:
        name, rest = self.both("<name>=<condition>[/<source>]")
        typed, source = split(rest, "/")
        known = self.book.conditions
        usual = [one for one in matching(typed, known) if one not in self.book.specialised]
        named, condition = self.actor.subjects(name, ""), choose(typed, usual or known, "Condition")
        return [(sheet, condition, source) for sheet in named]

    def do_add(self) -> None:
        for sheet, name, source in self._named():
            self._add(sheet, name, source)

    def _add(self, sheet: Sheet, name: str, source: str) -> None:
        condition, held = self.book.conditions[name], HeldCondition(name)
        if condition.same_tactic and source:
            tactic, source = split(source, "/")
            self.needs(f"<name>={name}/<Tactic>/<target>", tactic, source)
            held = replace(held, tactic=choose(tactic, self.book.tactics, "Tactic"))
        if source:
            held = self._with_source(held, source, must_exist=condition.against_source)
        afflicted = conditions.gain(sheet.character, held, recording.now())
        line = f"[Condition] {sheet.name} is {conditions.described(held)}."
        if set(afflicted.conditions) == set(sheet.character.conditions) and not condition.stacks:
            raise Refusal(f"{sheet.name} is already {conditions.described(held)}.")
        sheets.update(sheet, afflicted)
        # Of some, every storyteller has just been told.
        if not condition.tells_storytellers:
            self.report(sheet, line)
        elif not sheet.npc and sheet.puppet not in messages.storytellers_online():
            messages.tell(sheet, line)
        if not source and (condition.needs_source or condition.same_tactic):
            about = "<Tactic>/<target>" if condition.same_tactic else "<source>"
            idle = ", so it changes no roll" if condition.dice else ""
            self.reply(
                f"It has no source{idle}. To give one: +condition/add {sheet.name}={name}/{about}"
            )

    def _with_source(self, held: HeldCondition, typed: str, must_exist: bool) -> HeldCondition:
        try:
            source = self.actor.find(typed)
        except Refusal:
            if must_exist:
                raise
            return replace(held, source=traits.label(said(typed), "A source"))
        return replace(held, source_id=source.pk, source=source.shown_name)

    def _held(self, sheet: Sheet, name: str, source: str) -> tuple[Sheet, list[HeldCondition]]:
        held = [one for one in sheet.character.conditions if one.name == name]
        source = source.rpartition("/")[2].strip()
        held = [one for one in held if not source or matching(source, [one.source])]
        if not held:
            raise Refusal(f"{sheet.name} has no such Condition. See +condition {sheet.name}.")
        if len({one.source for one in held}) > 1:
            raise Refusal(f"{sheet.name} is {name} more than once. Add /<source> to say which.")
        return sheet, held

    def do_resolve(self) -> None:
        for sheet, held in starmap(self._held, self._named()):
            self.report(
                sheet, f"[Condition] {sheet.name} resolves {conditions.described(held[0])}."
            )
            now, limit = recording.now(), beat_from(held[0].name)
            if not limit.left(sheet.character, now):
                again = limit.next_use(sheet.character, now)
                self.reply(
                    f"It earns no Beat, since {held[0].name} can next give them one {again}."
                )
            sheets.update_and_credit(sheet, conditions.resolve(sheet.character, held, now))

    def do_remove(self) -> None:
        for sheet, held in starmap(self._held, self._named()):
            sheets.update(sheet, conditions.remove(sheet.character, held))
            gone = conditions.described(held[0])
            self.report(sheet, f"[Condition] {sheet.name} is no longer {gone}.")
