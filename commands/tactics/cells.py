"""Cells, their hunts, and spending Moral Support."""

import re
from dataclasses import replace

from maple_shade.commands.base import GameCommand
from maple_shade.commands.rolls.dice import RollingCommand
from maple_shade.commands.tactics.naming import cell_named
from maple_shade.rules import resisting
from maple_shade.rules.durations import date_words, when_words
from maple_shade.rules.effect_rows import RESISTING_TRAITS
from maple_shade.rules.names import choose, matching, whole_number
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tactics import moral_support
from maple_shade.rules.tactics.team import HuntResult
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.rolls import read_roll, request_for
from maple_shade.wording.blocks import Fields, Heading, Table
from maple_shade.wording.player_text import inline
from maple_shade.world import recording, rolls
from maple_shade.world.kernel import mutes, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Cell, Membership
from maple_shade.world.tactics import attempts, cells, hunts

_HUNTS_LISTED = 5
_LONGEST_TITLE = 200


class CellCommand(GameCommand):
    help_category = "Tactics"

    @property
    def own_cell(self) -> Cell:
        return cells.must_belong(self.actor.sheet).cell

    def knows(self, cell: Cell) -> bool:
        return cell == cells.cell_of(self.actor.sheet) or self.actor.is_storyteller

    def cell_asked_for(self, to: str) -> Cell:
        """One's own; or for a storyteller, any that is named."""
        own = cells.cell_of(self.actor.sheet)
        if not self.text:
            return self.own_cell
        if own and matching(self.text, [own.name]) and not self.actor.is_storyteller:
            return own
        self.actor.must_be(Role.STORYTELLER, to)
        return cell_named(self.actor, self.text)


def _standing(membership: Membership) -> str:
    ends = {"betrayed": membership.betrayed_at, "died": membership.died_at}
    if lost := [f"{how} {date_words(at)}" for how, at in ends.items() if at]:
        return "; ".join(lost)
    return "leader" if membership.cell.leader_id == membership.sheet_id else "member"


def _invitation(cell: Cell) -> str:
    """With its leader, since two cells can have one name."""
    return f"is led by {cell.leader.name}, and invites you" if cell.leader else "invites you"


class CmdCell(CellCommand):
    """
    Found, join and see a cell of hunters.

    Usage:
      +cell [<cell>]                +cell/all
      +cell/create <cell>           +cell/invite <name>
      +cell/join <cell>             +cell/leave
      +cell/leader <name>

    For storytellers:
      +cell/add <cell>=<names>      +cell/remove <name>
      +cell/loss <name>=died        +cell/loss <name>=betrayed

    Examples:
      +cell/create Night Watch
      +cell/invite Bob

    You can be in one cell. Its founder leads it until they, or a storyteller,
    name another. Its record gives Moral Support its modifiers. Only its
    members and the storytellers see who is in it, and /all lists only your own
    and those that invite you. It has a board (+bbread) and a channel (+chat).
    """

    key = "+cell"
    aliases = ("+cells",)
    verbs = {
        **dict.fromkeys(("all", "create", "invite", "join", "leave", "leader"), Role.PLAYER),
        **dict.fromkeys(("add", "remove", "loss"), Role.STORYTELLER),
    }

    def do(self) -> None:
        cell = cell_named(self.actor, self.text) if self.text else cells.cell_of(self.actor.sheet)
        if cell is None:
            self.reply("You are in no cell. Found one with +cell/create <cell>, or be invited.")
            if cells.known_to(self.actor):
                self.do_all()
        elif self.knows(cell):
            self._show(cell)
        else:
            self.reply(f"{cell.name} {_invitation(cell)}. You see its members once you join.")

    def _show(self, cell: Cell) -> None:
        rows = [
            (one.sheet.name, date_words(one.joined_at), _standing(one))
            for one in cell.memberships.order_by("id")
            if one.left_at is None or one.died_at or one.betrayed_at
        ]
        hunt, last = hunts.under_way(cell), cells.record(cell).last_hunt
        known = (f"{name} (new, -{n})" if n else name for name, n in cell.tactics.items())
        facts = [
            ("Tactics", ", ".join(known) or "none yet: see +tactic"),
            ("Hunting", hunt.title if hunt else ""),
            ("Last hunt", last or ""),
            ("Invited", listed(sheet.name for sheet in sheets.by_ids(cell.invited))),
        ]
        self.reply(Heading(cell.name), Table(("Hunter", "Joined", "Standing"), rows), Fields(facts))

    def do_all(self) -> None:
        known = sorted(cells.known_to(self.actor).items(), key=lambda named: named[1].folded)
        rows = [(name, self._members(cell)) for name, cell in known]
        self.reply(Table(("Cell", "Members"), rows) if rows else "You know of no cells.")

    def _members(self, cell: Cell) -> str:
        if not self.knows(cell):
            return f"unknown: it {_invitation(cell)}"
        return listed(sheet.name for sheet in cells.members(cell)) or "nobody"

    def do_create(self) -> None:
        self.needs("<cell>", self.text)
        cells.found(self.actor.sheet, self.text)

    def do_invite(self) -> None:
        self.needs("<name>", self.text)
        for guest in self.actor.find_all(self.text):
            cells.invite(self.own_cell, self.actor.sheet, guest)

    def do_join(self) -> None:
        sheet = self.actor.sheet
        inviting = cells.inviting(sheet)
        hint = f"If there is one, someone in it must first type: +cell/invite {sheet.name}"
        if self.text or len(inviting) != 1:
            self.needs("<cell>", self.text)
            cell = cell_named(self.actor, self.text, hint)
        else:
            cell = inviting[0]
        if cell not in inviting and not cells.cell_of(sheet):
            raise Refusal(f"First, someone in {cell.name} must type: +cell/invite {sheet.name}")
        cells.admit(cell, [sheet])

    def do_leave(self) -> None:
        self.takes_nothing()
        attempts.leave_cell(self.actor.sheet)

    def do_leader(self) -> None:
        self.needs("<name>", self.text)
        heir = self.actor.find(self.text.rpartition("=")[2].strip())
        cell = cells.must_belong(heir).cell if self.actor.is_storyteller else self.own_cell
        if not (cell.leader_id in (None, self.actor.sheet.pk) or self.actor.is_storyteller):
            raise Refusal(f"Only {cell.name}'s leader or a storyteller can name its leader.")
        if cells.cell_of(heir) != cell:
            raise Refusal(f"{heir.name} is not in {cell.name}.")
        cell.change(leader=heir)
        cells.tell(cell, f"[Cell] {heir.name} now leads {cell.name}.")

    def do_add(self) -> None:
        name, names = self.both("<cell>=<names>")
        cells.admit(cell_named(self.actor, name), self.actor.find_all(names))

    def do_remove(self) -> None:
        self.needs("<name>", self.text)
        attempts.leave_cell(self.actor.find(self.text))

    def do_loss(self) -> None:
        name, typed = self.both("<name>=died, or <name>=betrayed")
        sheet, loss = self.actor.find(name), choose(typed, ("died", "betrayed"), "loss")
        attempts.lose_member(sheet, betrayed=loss == "betrayed")


class CmdHunt(CellCommand):
    """
    See your cell's hunt and your Moral Support points.

    Usage:
      +hunt [<cell>]
      +hunt/start [<title>]
      +hunt/defend <points>
      +hunt/end <cell>=victory, or <cell>=defeat

    Examples:
      +hunt/start The house on Elm Street
      +hunt

    /defend puts points from an exceptional Moral Support on your Defense: each
    takes a die from the next attack on you that is not a firearm's. A
    storyteller ends a hunt, and the points lapse with it. See also +resist.
    """

    key = "+hunt"
    verbs = {"start": Role.PLAYER, "defend": Role.PLAYER, "end": Role.STORYTELLER}

    def do(self) -> None:
        cell, who = self.cell_asked_for("see another cell's hunts"), self.actor.sheet.character
        hunt, lapses = hunts.under_way(cell), cell.support_lapses_at
        uses = "for +resist or +hunt/defend" if who.support_defends else "for +resist"
        points = counted(who.support, "point") + (f", {uses}" if who.support else "")
        past = cell.hunts.exclude(ended_at=None).order_by("-id")[:_HUNTS_LISTED]
        members = cells.members(cell)
        held = (f"{sheet.name} {sheet.support}" for sheet in members if sheet.support)
        rows = [
            ("You have", points * (self.actor.sheet in members)),
            ("Points held", ", ".join(held) * self.actor.is_storyteller),
            ("On Defense", str(who.guard or "")),
            ("Moral Support", "tried for this hunt" if cell.supported else "not yet tried"),
            ("It lapses", f"{when_words(lapses, recording.now())}, with no hunt" if lapses else ""),
            *(("Earlier", f"{one.title}: {one.result}") for one in past),
        ]
        doing = f"on a hunt: {hunt.title}" if hunt else "not on a hunt. To begin: +hunt/start"
        self.reply(Heading(f"{cell.name} is {doing}"), Fields(rows))

    def do_start(self) -> None:
        if self.text:
            mutes.refuse(self.caller, "give a hunt a title")
        hunts.start(self.own_cell, inline(self.text, "A title", _LONGEST_TITLE))

    def do_end(self) -> None:
        name, typed = self.both("<cell>=victory, or <cell>=defeat")
        hunts.end(cell_named(self.actor, name), HuntResult(choose(typed, HuntResult, "result")))

    def do_defend(self) -> None:
        sheet = self.actor.sheet
        points = whole_number(self.text, "The points", 1, 100)
        sheets.update(sheet, moral_support.defend(sheet.character, points))
        self.reply(
            f"[Hunt] The next attack on you that is not a firearm's loses "
            f"{counted(sheet.guard, 'die')}. You have {counted(sheet.support, 'point')} left."
        )


class CmdResist(RollingCommand):
    """
    Roll to resist a supernatural or demoralizing effect.

    Usage:
      +resist[/switches] <pool> [vs <difficulty>] [with <points>]
      +resist/auto [<points>]

    Examples:
      +resist resolve + composure
      +resist willpower vs 7

    Each point of Moral Support raises Resolve and Composure by 1 for this roll,
    or adds a die to a classic Willpower roll. With Resolve or Composure and no
    difficulty it is a Chronicles roll. It takes the switches of +roll. /auto is
    a standing order to spend up to so many points on each mental power that is
    used on you, and 0 ends it.
    """

    key = "+resist"
    help_category = "Tactics"
    open_to_runners = False
    verbs = {"auto": Role.PLAYER}

    def do_auto(self) -> None:
        sheet = self.actor.sheet
        if self.text:
            typed = "0" if self.text.lower() in ("off", "none") else self.text
            points = whole_number(typed, "The points", 0, 100)
            sheets.update(sheet, replace(sheet.character, resists_with=points))
        order = "no Moral Support unasked"
        if sheet.resists_with:
            order = f"up to {sheet.resists_with} Moral Support on each mental power that you resist"
        self.reply(f"You spend {order}. You have {counted(sheet.support, 'point')}.")

    def do(self) -> None:
        self.needs("<pool> [vs <difficulty>] [with <points>]", self.text)
        text, names = self.cut()
        text = re.sub(r" *points?\b", "", text, flags=re.IGNORECASE)
        read, sheet = read_roll(text, ("with",)), self.actor.sheet
        points = whole_number(read.numbers.get("with", "0"), "The points", 0, 100)
        flags = set(self.chosen)
        rolled = parse_pool(self.book, read.pool).traits
        if read.difficulty is None and "classic" not in flags:
            flags |= {"cofd"} if set(rolled).intersection(RESISTING_TRAITS) else set()
        request = self.remarked(request_for(self.book, read, flags))
        request, spent = resisting.resist(sheet.character, request, points)
        sheets.update(sheet, spent)
        rolls.roll_freely(sheet, request, self.audience(names))
        if points:
            recording.claim("resists a supernatural or demoralizing effect")
            self.reply(f"You have {counted(sheet.support, 'point')} of Moral Support left.")
