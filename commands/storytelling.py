"""NPCs, and who is a storyteller."""

from maple_shade.commands.base import GameCommand, GuardedCommand, split
from maple_shade.rules import health
from maple_shade.rules.names import pick
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Heading, Table
from maple_shade.wording.player_text import plain
from maple_shade.world import npcs, presence, recording, roles
from maple_shade.world.models import Sheet
from maple_shade.world.roles import Role


class CmdNPC(GameCommand):
    """
    Make, list and delete NPCs.

    Usage:
      +npc
      +npc/create <name>[=<template>]
      +npc/delete <name>

    Examples:
      +npc/create Rocco=thug
      +npc

    For storytellers. An NPC appears where you stand. Set its traits with +stat,
    and act as it with +as. +npc also lists the templates.
    """

    key = "+npc"
    aliases = ("+npcs",)
    help_category = "Storytelling"
    role = Role.STORYTELLER
    verbs = dict.fromkeys(("create", "delete"), Role.STORYTELLER)

    def do(self) -> None:
        self.takes_nothing()
        rows = [
            (npc.name, npc.creature, health.state(npc.character), npc.room.key if npc.room else "")
            for npc in Sheet.objects.filter(npc=True, retired=False).order_by("folded")
        ]
        if rows:
            self.reply(Heading("NPCs"), Table(("Name", "Creature", "Health", "In"), rows))
        else:
            self.reply("There are no NPCs. Make one with +npc/create <name>[=<template>].")
        self.reply(f"The templates are {listed(self.book.templates)}.")

    def do_create(self) -> None:
        name, typed = split(self.text, "=")
        self.needs("<name>[=<template>]", name)
        template = pick(typed, self.book.templates, "template") if typed else None
        npcs.create(name, self.actor.here(), template)
        made_as = f", a {template.name}," if template else ""
        self.reply(f"[NPC] {name}{made_as} is here. To act as it: +as {name}=<command>")

    def do_delete(self) -> None:
        self.needs("<name>", self.text)
        npc = npcs.must_be_npc(self.actor.find(self.text))
        presence.retire(npc)
        self.reply(f"[NPC] {npc.name} is deleted. +undo brings it back.")


class CmdAs(GuardedCommand):
    """
    Type a command, or take an exit, as an NPC.

    Usage:
      +as <npc>=<command>

    Examples:
      +as Rocco=say Evening.
      +as Rocco=+roll strength + brawl

    For storytellers. You see the reply, and a roll names you both.
    """

    key = "+as"
    help_category = "Storytelling"
    role = Role.STORYTELLER

    def run(self) -> None:
        self.actor.must_be(self.role, "use +as")
        name, line = split(self.args, "=")
        if not (name and line):
            raise Refusal("Something is missing. Type: +as <npc>=<command>")
        npc = npcs.must_be_npc(self.actor.find(plain(name))).puppet
        storyteller = roles.player_of(self.caller)
        if storyteller is not self.caller:
            raise Refusal("One +as at a time: an NPC cannot act as another.")

        def act() -> None:
            with roles.driving(npc, storyteller):
                npc.execute_cmd(line)

        # The NPC's command is an action of its own.
        recording.after_commit(act)


class CmdStoryteller(GameCommand):
    """
    Make someone a storyteller, or take that away.

    Usage:
      +storyteller <name>
      +storyteller/remove <name>

    Example:
      +storyteller Bob

    For admins, who are storytellers already. A storyteller sees every sheet and
    roll, runs NPCs, and can undo what others do.
    """

    key = "+storyteller"
    help_category = "Storytelling"
    role = Role.ADMIN
    verbs = {"remove": Role.ADMIN}

    def do(self) -> None:
        self._set(wanted=True)

    def do_remove(self) -> None:
        self._set(wanted=False)

    def _set(self, wanted: bool) -> None:
        self.needs("<name>", self.text)
        sheet = self.actor.find(self.text)
        account = roles.account_behind(sheet.puppet)
        if account is None:
            raise Refusal(f"{sheet.name} has no player.")
        if account.permissions.has("Storyteller") == wanted:
            raise Refusal(
                f"{sheet.name} {'is already' if wanted else 'was never made'} a storyteller."
            )
        recording.current().final = True
        change = account.permissions.add if wanted else account.permissions.remove
        recording.after_commit(lambda: change("Storyteller"))
        standing = (
            "now a storyteller. See help storytelling" if wanted else "no longer a storyteller"
        )
        self.report(sheet, f"[Staff] {sheet.name} is {standing}.")
