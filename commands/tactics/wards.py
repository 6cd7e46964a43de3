"""Wards, and the areas that they cover."""

from maple_shade.commands.base import GameCommand, said
from maple_shade.commands.tactics.cells import CellCommand
from maple_shade.rules.durations import duration_words
from maple_shade.rules.names import pick, whole_number
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Fields, Heading, Table
from maple_shade.world import fights, recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.kernel.rooms import room_named
from maple_shade.world.models import Area, Entity, Ward
from maple_shade.world.tactics import fighting, places, wards


class CmdWards(CellCommand):
    """
    See the wards here and your cell's, or step into a warded circle.

    Usage:
      +wards
      +wards/enter[/instead]
      +wards/leave
      +wards/lift <number>

    Example:
      +wards

    A small ward is a circle, and protects only those who stand in it. In a
    fight, /enter declares it as your turn, and takes /instead if you have
    declared something else. A storyteller sees every ward, and can end one
    early with /lift.
    """

    key = "+wards"
    aliases = ("+ward",)
    verbs = {"enter": Role.PLAYER, "leave": Role.PLAYER, "lift": Role.STORYTELLER}
    flags = {"instead": "instead"}
    demands = dict.fromkeys(("enter", "leave"), fights.Demand.HANDS)

    def do(self) -> None:
        self.takes_nothing()
        here = wards.in_room(self.actor.here())
        shown = [
            ward for ward in Ward.objects.order_by("id") if ward in here or self.knows(ward.cell)
        ]
        if not shown:
            self.reply("There is no ward here, and your cell keeps none.")
        for ward in shown:
            heading = Heading(f"Ward {ward.pk}: {ward.place}{' (here)' if ward in here else ''}")
            self.reply(heading, Fields(self._facts(ward)))

    def _facts(self, ward: Ward) -> list[tuple[str, str]]:
        unseen = set(Entity.unseen().values_list("sheet_id", flat=True))
        standing = sheets.by_ids(key for key in ward.standing if key not in unseen)
        inside = listed(sheet.shown_name for sheet in standing)
        facts = [("Ends in", duration_words(ward.until - recording.now())), ("Inside", inside)]
        if not self.knows(ward.cell):
            return facts
        bars = f"{ward.against} and its like"
        if ward.bane_known or self.actor.is_storyteller:
            up_to = "" if ward.highest_rank is None else f", up to Rank {ward.highest_rank}"
            bars = f"any {ward.kind} whose bane is {ward.bane}{up_to}"
        return [("Bars", bars), ("Laid by", ward.cell.name), *facts]

    def do_enter(self) -> None:
        sheet = self.actor.sheet
        refuse_if_any(wards.kept_from_circle(sheet))
        if fight := fights.fight_of(sheet):
            fighting.declare_entering(sheet, fight, "instead" in self.chosen)
        else:
            wards.step_in(sheet)

    def do_leave(self) -> None:
        if not wards.step_out(self.actor.sheet):
            raise Refusal("You are not standing in a warded circle.")
        line = f"[Ward] {self.actor.sheet.shown_name} steps out of the circle."
        messages.announce(self.actor.room, line)

    def do_lift(self) -> None:
        ward = Ward.fetch(whole_number(self.text, "The ward's number", 1, 10**9))
        if ward is None:
            raise Refusal(f"There is no ward {self.text}. +wards lists them.")
        wards.end(ward, "is lifted by a storyteller")


class CmdArea(GameCommand):
    """
    Say which rooms form one apartment or building, for Warding.

    Usage:
      +area
      +area <name>=<room>, <room>...
      +area/delete <name>

    Example:
      +area The Old House=here

    For builders. The rooms must be connected by exits, and can be given by name
    or #number. A room in no area is an area by itself.
    """

    key = "+area"
    aliases = ("+areas",)
    help_category = "Building"
    role = Role.BUILDER
    verbs = {"delete": Role.BUILDER}

    def do(self) -> None:
        if not self.text:
            rows = [
                (area.name, ", ".join(room.key for room in places.rooms_of(area)))
                for area in Area.objects.order_by("name")
            ]
            self.reply(Table(("Area", "Rooms"), rows) if rows else "There are no areas yet.")
            return
        name, typed = self.both("<name>=<room>, <room>...")
        rooms = list(dict.fromkeys(room_named(self.actor, one.strip()) for one in typed.split(",")))
        places.define_area(said(name), rooms)
        self.reply(f"[Area] {said(name)} is {listed(room.key for room in rooms)}.")

    def do_delete(self) -> None:
        self.needs("<name>", self.text)
        areas = {area.name: area for area in Area.objects.all()}
        area = pick(self.text, areas, "area", "+area lists them.")
        area.delete()
        self.reply(f"[Area] {area.name} is deleted. Wards already laid keep their rooms.")
