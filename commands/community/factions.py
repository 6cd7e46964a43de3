"""Factions, open or secret."""

from maple_shade.commands.base import split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import choose, pick
from maple_shade.rules.phrases import listed
from maple_shade.wording.blocks import Heading, Speech, Table
from maple_shade.world.community import factions
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Faction


class CmdFaction(CommunityCommand):
    """
    See the factions that you know of, and who is in them.

    Usage:
      +faction [<faction>]                  +faction/leave <faction>

    For storytellers:
      +faction/create <name>[=secret]       +faction/disband <faction>
      +faction/add <faction>=<names>        +faction/remove <faction>=<names>
      +faction/secret <faction>             +faction/open <faction>
      +faction/describe <faction>=<text>    +faction/rename <faction>=<name>

    Examples:
      +faction
      +faction/create Lantern Society=secret
      +faction/add Lantern Society=Bob

    Anyone can see an open faction and all its members, NPCs included. Only its
    members and the storytellers know of a secret one. Either kind has a board
    (+bbread) and a channel (+chat) for its members. To join one, ask with
    +request.
    """

    key = "+faction"
    aliases = ("+factions",)
    verbs = {
        "leave": Role.PLAYER,
        **dict.fromkeys(("create", "add", "remove", "secret", "open"), Role.STORYTELLER),
        **dict.fromkeys(("describe", "rename", "disband"), Role.STORYTELLER),
    }

    def read_switches(self, args: str) -> tuple[list[str], str]:
        switches, text = super().read_switches(args)
        if sorted(switches) == ["create", "secret"] and "=" not in text:
            return ["create"], f"{text}=secret"
        return switches, text

    def faction(self, typed: str) -> Faction:
        self.needs("<faction>", typed)
        known = {faction.name: faction for faction in factions.known_to(self.actor)}
        return pick(typed, known, "faction", "+faction lists them.")

    def do(self) -> None:
        if self.text:
            self._show(self.faction(self.text))
            return
        rows = [
            (
                faction.name,
                _kind(faction),
                listed(sheet.name for sheet in factions.members(faction)) or "nobody",
            )
            for faction in factions.known_to(self.actor)
        ]
        none = "You know of no factions."
        self.reply(Table(("Faction", "Kind", "Members"), rows) if rows else none)

    def _show(self, faction: Faction) -> None:
        rows = [(one.sheet.name, date_words(one.joined_at)) for one in factions.roll_of(faction)]
        self.reply(
            Heading(f"{faction.name} ({_kind(faction)})"),
            *([Speech(faction.description)] if faction.description else []),
            Table(("Member", "Joined"), rows) if rows else "It has no members.",
        )

    def do_leave(self) -> None:
        factions.dismiss(self.faction(self.text), [self.actor.sheet])

    def do_create(self) -> None:
        name, typed = split(self.text, "=")
        self.needs("<name>[=secret]", name)
        kind = choose(typed or "open", ("open", "secret"), "kind of faction")
        factions.create(name, secret=kind == "secret")

    def do_add(self) -> None:
        name, names = self.both("<faction>=<names>")
        factions.admit(self.faction(name), self.actor.find_all(names))

    def do_remove(self) -> None:
        name, names = self.both("<faction>=<names>")
        factions.dismiss(self.faction(name), self.actor.find_all(names))

    def do_secret(self) -> None:
        factions.set_secret(self.faction(self.text), secret=True)

    def do_open(self) -> None:
        factions.set_secret(self.faction(self.text), secret=False)

    def do_describe(self) -> None:
        name, text = self.head_and_text("<faction>=<text>")
        faction = self.faction(name)
        faction.change(description=text)
        self._show(faction)

    def do_rename(self) -> None:
        old, new = self.both("<faction>=<name>")
        factions.rename(self.faction(old), new)

    def do_disband(self) -> None:
        factions.disband(self.faction(self.text))


def _kind(faction: Faction) -> str:
    return "secret" if faction.secret else "open"
