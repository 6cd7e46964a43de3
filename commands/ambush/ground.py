"""What builders say of a room: its sightlines, visibility, terrain, and whether it is IC."""

import re

from evennia.objects.objects import DefaultObject

from maple_shade.commands.base import GameCommand, said
from maple_shade.rules import traits
from maple_shade.rules.ambush.directions import opposite
from maple_shade.rules.combat.state import FARTHEST
from maple_shade.rules.gear import for_sale
from maple_shade.rules.names import choose, whole_number
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.ambush import must_be_direction
from maple_shade.wording.blocks import Table
from maple_shade.world.ambush import ground
from maple_shade.world.kernel.roles import Role
from maple_shade.world.kernel.rooms import room_named
from maple_shade.world.models import Place, Sightline

_LINE = re.compile(r"(\S+?),? *(?:yards?|yds?)?,? +(?!y)(.+)", re.IGNORECASE)


class GroundCommand(GameCommand):
    help_category = "Building"
    players_category = "Fights"

    def place_to_change(self) -> Place:
        self.actor.must_be(Role.BUILDER, "change a room")
        return Place.of(self.actor.here())


class CmdSightline(GroundCommand):
    """
    See or set the lines of fire from this room.

    Usage:
      +sightline
      +sightline[/both] <room>=<yards> <direction>
      +sightline/remove <room>

    Example:
      +sightline

    Setting takes a builder. The direction is that of the other room from here,
    such as north or southeast down. A sightline runs one way, unless you add
    /both. An ambush along it needs no numbers typed.
    """

    key = "+sightline"
    aliases = ("+sightlines",)
    flags = {"both": "both"}
    verbs = {"remove": Role.BUILDER}

    def do(self) -> None:
        here = self.actor.here()
        if not self.text:
            rows = [
                (there.key, counted(line.yards, "yard"), line.direction)
                for there, line in ground.sightlines_from(here).items()
            ]
            none = "There is no line of fire from here to another room."
            self.reply(Table(("In sight", "Range", "Direction"), rows) if rows else none)
            return
        self.actor.must_be(Role.BUILDER, "set a sightline")
        name, rest = self.both("<room>=<yards> <direction>")
        if not (found := _LINE.fullmatch(rest)):
            raise Refusal(f"Give the yards and the direction, as in: +sightline {name}=150 north")
        yards = whole_number(found[1].replace(",", ""), "The yards", 1, FARTHEST)
        there, direction = room_named(self.actor, name), must_be_direction(found[2])
        if there is here:
            raise Refusal("Within one room, give the yards to +ambush itself.")
        self._draw(here, there, yards, direction)
        if self.chosen:
            self._draw(there, here, yards, opposite(direction))

    def _draw(self, start: DefaultObject, end: DefaultObject, yards: int, direction: str) -> None:
        line = ground.sightlines_from(start).get(end) or Sightline(from_id=start.id, to_id=end.id)
        line.change(yards=yards, direction=direction)
        self.reply(f"[Room] From {start.key}, {end.key} is {counted(yards, 'yard')} {direction}.")

    def do_remove(self) -> None:
        self.needs("<room>", self.text)
        there = room_named(self.actor, self.text)
        if not (line := ground.sightlines_from(self.actor.here()).get(there)):
            raise Refusal(f"There is no sightline from here to {there.key}.")
        line.delete()
        self.reply(f"[Room] {there.key} is no longer in sight from here.")


class CmdVisibility(GroundCommand):
    """
    See or set how hard it is to see in this room.

    Usage:
      +visibility [<kind>] [<0 to 2>]

    Example:
      +visibility

    Setting takes a builder. The kinds include clear, night and fog, and a number
    overrides the difficulty that the kind adds to spotting a sniper, and to the
    sniper's shots. Across a sightline the worse end counts.
    """

    key = "+visibility"

    def do(self) -> None:
        place = self.place_to_change() if self.text else Place.of(self.actor.here())
        if self.text:
            typed, number = re.split(r"[ ,=]*(?=[-+0-9]|$)", self.text, maxsplit=1)
            self.needs("<kind> or <difficulty>", typed or number)
            kind = choose(typed, self.book.visibility, "kind of visibility") if typed else ""
            usual = str(self.book.visibility[kind].difficulty) if kind else ""
            obscurity = (
                whole_number(number or usual, "The difficulty", 0, 2) if number else int(usual)
            )
            unnamed = "poor visibility" if obscurity else "clear"
            place.change(visibility=kind or unnamed, obscurity=obscurity)
        self.reply(
            f"[Room] Here it is {place.visibility}: +{place.obscurity} difficulty at a distance."
        )


class CmdTerrain(GroundCommand):
    """
    See or set this room's terrain, which decides what camouflage fits.

    Usage:
      +terrain [<terrain or none>]

    Example:
      +terrain

    Setting takes a builder. Any word will do; a ghillie suit fits forest.
    """

    key = "+terrain"

    def do(self) -> None:
        place = self.place_to_change() if self.text else Place.of(self.actor.here())
        if self.text:
            terrain = traits.label(said(self.text).lower(), "A terrain")
            place.change(terrain="" if terrain == "none" else terrain)
        wares = for_sale(self.book).values()
        fits = [gear.name for gear in wares if place.terrain in gear.camouflage_in]
        self.reply(
            f"[Room] The terrain here is {place.terrain or 'nothing special'}. "
            f"Camouflage that fits: {listed(fits) or 'none in the shop'}."
        )


class CmdZone(GroundCommand):
    """
    See or set whether this room is in character.

    Usage:
      +zone [ic or ooc]

    Example:
      +zone

    Setting takes a builder. A room is IC until marked OOC, and there is no
    fighting in an OOC room.
    """

    key = "+zone"

    def do(self) -> None:
        place = self.place_to_change() if self.text else Place.of(self.actor.here())
        if self.text:
            place.change(ooc=choose(self.text, ("ic", "ooc"), "zone") == "ooc")
        self.reply(f"[Room] This room is {'out of' if place.ooc else 'in'} character.")
