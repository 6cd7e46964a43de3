"""Danger Sense, for its owner and for storytellers."""

import re
from dataclasses import replace

from maple_shade.commands.base import GameCommand, split
from maple_shade.rules.ambush.danger_sense import Danger
from maple_shade.rules.names import choose, fold, whole_number
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import HIGHEST_DIFFICULTY
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.ambush import options_in, read_direction, read_yards
from maple_shade.wording.ambush.danger_sense import TAG, sensed_lines
from maple_shade.world.ambush import senses
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_ADJUSTMENT = re.compile(r"[+-] *[0-9]+")


class CmdDangerSense(GameCommand):
    """
    See what your Danger Sense has told you. An ambush rolls it by itself.

    Usage:
      +dangersense
      +dangersense <difficulty>

    For storytellers:
      +dangersense[/<power>] <name>=<threat>[, <direction>, <n> yards, +1, knows]
      +dangersense/allow[/<power>] <name>[=<+n or -n>]

    Example:
      +dangersense

    With a difficulty you roll for a threat that was only narrated. A
    storyteller's threat is lunging, close, ranged, sniper or subtle; it tells
    the defender what they sense, and starts no fight. A power that +rule
    traits marks "if allowed" adds its dice when you name it as a switch, +1 or
    -1 moves the difficulty, and "knows" denies the free turns. /allow sets the
    power and the difficulty for the rest of the scene, ambushes included.
    """

    key = "+dangersense"
    aliases = ("+danger",)
    help_category = "Fights"
    open_to_runners = True
    verbs = {"allow": Role.STORYTELLER}

    @property
    def flags(self) -> dict[str, str]:  # type: ignore[override]
        """A switch for each trait that the tables let a storyteller add."""
        return {fold(name).replace(" ", "-"): name for name in self.book.sources.allowable()}

    def switch(self, typed: str) -> str:
        # The help cannot list a game's own powers, so a refusal does.
        return choose(typed.strip(), [*self.verbs, *self.flags], "switch")

    def do(self) -> None:
        if self.chosen or "=" in self.text:
            self.actor.must_be(Role.STORYTELLER, f"call a threat, or let {self._powers()} help")
            self._threaten()
        elif number := re.fullmatch(r"(?:vs|diff|@)? *([+-]?[0-9].*)", self.text, re.IGNORECASE):
            difficulty = whole_number(number[1], "The difficulty", 2, HIGHEST_DIFFICULTY)
            self.actor.here()
            senses.call_for(self.actor.sheet, difficulty)
        else:
            self._recall(self.actor.subject(self.text, "see what someone else senses"))

    def _recall(self, sheet: Sheet) -> None:
        state, sensed = senses.sense_of(sheet), senses.last_sensed(sheet)
        if sensed is None:
            # The same whether a roll has failed or none was made.
            self.reply(f"{TAG} {sheet.name} has sensed nothing.")
            return
        self.reply(*sensed_lines(replace(sensed, free_turns=senses.free_turns_of(sheet))))
        if state.vigilant and not sensed.vigilant:
            self.reply(f"{TAG} {sheet.name} cannot be ambushed for the rest of the scene.")

    def _threaten(self) -> None:
        name, typed = self.both(f"<name>=<threat>, where that is {listed(self.book.threats, 'or')}")
        sheet, (threat, *options) = self.actor.find(name), options_in(typed) or [""]
        if sheet.room is None:
            raise Refusal(f"{sheet.name} is logged out, and can sense nothing.")
        danger, adjustment = Danger(choose(threat, self.book.threats, "threat")), 0
        for option in options:
            if _ADJUSTMENT.fullmatch(option):
                adjustment = whole_number(option, "The change of difficulty", -9, 9)
            elif yards := read_yards(option):
                danger = replace(danger, yards=yards)
            elif direction := read_direction(option):
                danger = replace(danger, direction=direction)
            else:
                choose(option, ["knows"], "option", "Give a direction, <n> yards, +1 or knows.")
                danger = replace(danger, knows=True)
        sensed = senses.narrate(sheet, danger, sorted(self.chosen), adjustment, self.caller)
        told = "is told:" if sensed.successes else "is told nothing."
        self.reply(f"{TAG} With {counted(sensed.successes, 'success')}, {sheet.name} {told}")
        if sensed.successes and sheet != self.actor.sheet:
            self.reply(*sensed_lines(sensed))

    def do_allow(self) -> None:
        name, typed = split(self.text, "=")
        self.needs("<name>[=<+n or -n>]", name)
        sheet, allowed = self.actor.find(name), sorted(self.chosen)
        adjustment = whole_number(typed or "0", "The change of difficulty", -9, 9)
        senses.allow(sheet, allowed, adjustment)
        aid = f"with {listed(allowed)}" if allowed else f"without {self._powers()}"
        self.reply(f"{TAG} For this scene {sheet.name} rolls {aid}, at {adjustment:+} difficulty.")

    def _powers(self) -> str:
        return listed(self.flags.values(), "or") or "a power"
