"""Finding out who is about, and what the out-of-character commands share."""

from collections import defaultdict
from typing import ClassVar

from maple_shade.commands.base import GameCommand, split
from maple_shade.rules.names import fold, pick
from maple_shade.rules.phrases import counted, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Fields, Heading, Table
from maple_shade.wording.colour_codes import coloured
from maple_shade.wording.community.stamps import idle_words, span_words, stamp_words
from maple_shade.wording.player_text import at_equals, spoken
from maple_shade.world.community import staff, whereabouts
from maple_shade.world.community.whereabouts import Visit
from maple_shade.world.kernel import mutes
from maple_shade.world.kernel.actors import unapproved
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Place, Sheet
from maple_shade.world.models.community import Profile

_LONGEST = {"Full name": 80, "Pronouns": 40, "Doing": 40, "Hours": 80, "Hooks": 600, "Notes": 600}
"""What a player can say of themselves, and at what length."""


class CommunityCommand(GameCommand):
    """Between players, and so closed to NPCs."""

    help_category = "People"
    in_colour: ClassVar[bool] = False
    """Whether what is `written` may have colour. It must then be shown only as Speech."""

    def run(self) -> None:
        if self.actor.sheet.npc:
            raise Refusal(f"An NPC cannot use {self.key}. Type it as yourself.")
        super().run()

    @property
    def sides(self) -> tuple[str, str]:
        """What stands before the =, in its plain form, and what follows it, as typed."""
        head = (at_equals(self.text) or (self.text, ""))[0]
        return head, (at_equals(self.args) or ("", ""))[1]

    @property
    def written(self) -> str:
        """What follows the =, as prose: its punctuation and %r are kept."""
        return (coloured if self.in_colour else spoken)(self.sides[1]).strip()

    def head_and_text(self, usage: str) -> tuple[str, str]:
        head, text = self.sides[0], self.written
        self.needs(usage, head, text)
        return head, text


def _standing(sheet: Sheet, titles: dict[Sheet, str]) -> str:
    return titles.get(sheet) or ("unapproved" if unapproved(sheet) else "")


def _presence(sheet: Sheet, visit: Visit | None) -> str:
    if visit and visit.link_down:
        return f"link down for {span_words(visit.idle)}"
    if visit:
        idle = idle_words(visit.idle)
        return f"connected, idle {idle}" if idle else "connected"
    return f"last on {stamp_words(int(sheet.seen_at))}" if sheet.seen_at else "not connected"


class CmdWho(CommunityCommand):
    """
    See who is connected.

    Usage:
      +who [<start of a name>]

    Example:
      +who

    Idle time shows from 10 minutes on. Someone whose link has dropped is listed
    while their place is kept. To fill in the last column:
    +finger/set doing=<text>
    """

    # Only the same key takes the place of Evennia's own command.
    key = "who"
    aliases = ("+who", "doing")

    def do(self) -> None:
        online, titles, start = whereabouts.online(), staff.titles(), fold(self.text)
        online = {sheet: online[sheet] for sheet in online if sheet.folded.startswith(start)}
        if start and not online:
            raise Refusal(f"Nobody connected has a name that begins {quoted(self.text)}.")
        doing = whereabouts.doing(online)
        rows = [
            (
                sheet.name,
                "link down" if visit.link_down else span_words(visit.length),
                idle_words(visit.idle),
                _standing(sheet, titles),
                doing[sheet],
            )
            for sheet, visit in online.items()
        ]
        down = sum(visit.link_down for visit in online.values())
        others = f", and {down} whose link is down" if down else ""
        self.reply(
            Heading(f"{counted(len(rows) - down, 'player')} connected{others}"),
            Table(("Name", "On for", "Idle", "Standing", "Doing"), rows),
        )


class CmdWhere(CommunityCommand):
    """
    See where people are gathered.

    Usage:
      +where
      +where/hide
      +where/show

    Example:
      +where

    /hide leaves you off the list, and off WHO at the login screen, until you
    type /show. A hidden sniper is left off too, and nothing says who is missing
    or why. The staff see everyone.
    """

    key = "+where"
    verbs = dict.fromkeys(("hide", "show"), Role.PLAYER)

    def do(self) -> None:
        self.takes_nothing()
        online = whereabouts.online()
        hidden, sees_all = whereabouts.unfindable(online), self.actor.is_staff
        rooms, unplaced = defaultdict(list), []
        for sheet, visit in online.items():
            name = f"{sheet.name} (link down)" if visit.link_down else sheet.name
            if sheet.room and (sees_all or sheet not in hidden):
                rooms[sheet.room].append(name + (" (unfindable)" if sheet in hidden else ""))
            elif sees_all:
                unplaced.append(name)
        ooc = set(Place.objects.filter(ooc=True).values_list("room_id", flat=True))
        rows = [
            (f"{room.key} (OOC)" if room.id in ooc else room.key, ", ".join(rooms[room]))
            for room in sorted(rooms, key=lambda room: (room.id in ooc, room.key, room.id))
        ]
        if unplaced:
            rows.append(("Unfindable", ", ".join(unplaced)))
        listing = Table(("Place", "Players"), rows) if rows else "Nobody is listed."
        self.reply(Heading("Where people are"), listing)

    def do_hide(self) -> None:
        self._set(unfindable=True)
        self.reply("You are unfindable: only the staff can see where you are.")

    def do_show(self) -> None:
        self._set(unfindable=False)
        once = ", once you stop hiding" if self.actor.sheet.mask else ""
        self.reply(f"+where will show where you are{once}.")

    def _set(self, unfindable: bool) -> None:
        self.takes_nothing()
        Profile.objects.update_or_create(
            sheet=self.actor.sheet, defaults={"unfindable": unfindable}
        )


class CmdFinger(CommunityCommand):
    """
    Read about a player, or tell others about yourself.

    Usage:
      +finger [<name>]
      +finger/set [<name>/]<field>=[<text>]

    Examples:
      +finger Bob
      +finger/set hooks=Runs the all-night diner, and hears everything.

    The fields are Full name, Pronouns, Doing, Hours, Hooks and Notes. Give no
    text to clear one. Only a storyteller can change another player's.
    """

    key = "+finger"
    verbs = {"set": Role.PLAYER}

    def do(self) -> None:
        sheet = _player(self.actor.find(self.text) if self.text else self.actor.sheet)
        visit, about = whereabouts.online().get(sheet), Profile.of(sheet).about
        room = sheet.room if self.actor.is_staff or not whereabouts.unfindable([sheet]) else None
        rows = [
            ("Standing", _standing(sheet, staff.titles()) or "player"),
            ("Status", _presence(sheet, visit)),
            ("Where", room.key if visit and room else ""),
            *((label, about.get(label, "")) for label in _LONGEST),
        ]
        self.reply(Heading(sheet.name), Fields(rows))
        if sheet == self.actor.sheet and not about:
            self.reply("To say more about yourself, see help +finger.")

    def do_set(self) -> None:
        name, _, typed = split(self.text, "=")[0].rpartition("/")
        self.needs("<field>=<text>", typed, self.text.partition("=")[1])
        sheet = _player(self.actor.subject(name.strip(), "change another player's +finger"))
        label = pick(typed.strip(), {label: label for label in _LONGEST}, "field")
        text = " ".join(self.written.split())
        if len(text) > _LONGEST[label]:
            raise Refusal(f"{label} can be at most {_LONGEST[label]} characters, not {len(text)}.")
        if text:
            mutes.refuse(self.caller)
        profile = Profile.of(sheet)
        profile.about = {key: kept for key, kept in {**profile.about, label: text}.items() if kept}
        profile.save()
        done = "sets" if text else "clears"
        self.report(sheet, f"[Finger] {self.actor.sheet.name} {done} {label} for {sheet.name}.")


def _player(sheet: Sheet) -> Sheet:
    if sheet.npc:
        raise Refusal(f"{sheet.name} is an NPC, and has no player to read about.")
    return sheet


class CmdStaff(CommunityCommand):
    """
    See who runs the game, and which of them are connected.

    Usage:
      +staff

    Example:
      +staff
    """

    key = "+staff"
    aliases = ("+admins",)

    def do(self) -> None:
        self.takes_nothing()
        online = whereabouts.online()
        rows = [
            (sheet.name, title, _presence(sheet, online.get(sheet)))
            for sheet, title in staff.titles().items()
        ]
        self.reply(
            Heading("Staff"),
            Table(("Name", "Role", "Status"), rows) if rows else "Nobody is on the staff yet.",
            "To reach them, connected or not: +request <title>=<text>",
        )
