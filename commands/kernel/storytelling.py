"""NPCs, and who is a storyteller."""

import re
from functools import partial

from evennia.commands.cmdparser import cmdparser
from evennia.objects.objects import DefaultObject

from maple_shade.commands import pacing
from maple_shade.commands.base import GameCommand, GuardedCommand, split
from maple_shade.rules import health
from maple_shade.rules.names import pick, whole_number
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Heading, Table
from maple_shade.wording.player_text import plain
from maple_shade.world import recording
from maple_shade.world.kernel import alts, bodies, mutes, npcs, presence, roles, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Entity, Sheet
from maple_shade.world.models.sheets import existing

_GROUP = re.compile(r"([0-9]+) +(\D.*)")


def _must_have_npcs(actor: Actor, form: str) -> None:
    if actor.has_rank(Role.STORYTELLER):
        actor.must_be(Role.STORYTELLER, f"use {form}")
    elif not actor.scene_run():
        raise Refusal(f"Only a storyteller, or the runner of a scene here, can use {form}.")


def _own_npcs(actor: Actor, typed: str) -> list[Sheet]:
    """From a list of names. `Thug*`, `npcs` and `all` stand for those of theirs who are here."""
    present = (one for one in sheets.present_in(actor.room) if one.npc)
    own = [one for one in present if actor.is_storyteller or actor.runs(one)]
    found = actor.directory(groups={"npcs": own, "all": own}).several(typed)
    named = list(dict.fromkeys(npcs.must_be_npc(one.sheet) for one in found))
    if not all(map(actor.runs, named)):
        actor.must_be(Role.STORYTELLER, "use an NPC that was not made for their own scene")
    return named


class CmdNPC(GameCommand):
    """
    Make, list and delete NPCs.

    Usage:
      +npc
      +npc/create [<how many>] <name>[=<template>]
      +npc/delete <names>

    Examples:
      +npc/create Rocco=thug
      +npc/create 3 Guard=cop

    For storytellers, and for a scene's runner, whose NPCs last until the scene
    stops. An NPC appears where you stand. Set its traits with +stat, and act as
    it with +as. +npc also lists the templates. /delete takes Guard* too.
    Several are numbered, passing over any numbers that are in use.

    A runner's NPC is a template as it stands, or keeps within a new character's
    budget. It harms no other player until they +allow its runner or attack it.
    """

    key = "+npc"
    aliases = ("+npcs",)
    help_category = "Scenes"
    verbs = dict.fromkeys(("create", "delete"), Role.PLAYER)

    def run(self) -> None:
        _must_have_npcs(self.actor, self.key)
        super().run()

    def do(self) -> None:
        self.takes_nothing()
        kinds = dict(Entity.objects.values_list("sheet_id", "kind"))
        rows = [
            (
                npc.name,
                kinds.get(npc.pk, npc.creature),
                health.state(npc.character),
                npc.room.key if npc.room else "",
            )
            for npc in Sheet.objects.filter(npc=True, retired=False).order_by("folded")
            if self.actor.is_storyteller or self.actor.runs(npc)
        ]
        if rows:
            self.reply(Heading("NPCs"), Table(("Name", "Creature", "Health", "In"), rows))
        else:
            self.reply("There are no NPCs. Make one with +npc/create <name>[=<template>].")
        self.reply(f"The templates are {listed(self.book.templates)}.")

    def do_create(self) -> None:
        name, typed = split(self.text, "=")
        self.needs("<name>[=<template>]", name)
        mutes.refuse(self.caller, "name an NPC")
        template = pick(typed, self.book.templates, "template") if typed else None
        names = [name]
        if group := _GROUP.fullmatch(name):
            count = whole_number(group[1], "How many", 1, npcs.MOST_AT_ONCE)
            names = npcs.numbered_names(group[2], count)
        scene = None if self.actor.is_storyteller else self.actor.scene_run()
        for one in names:
            npcs.create(one, self.actor.here(), template, scene, embody=not names[1:])
        if names[1:]:
            recording.after_commit(lambda: pacing.gradually(self.actor.player, bodies.embodying()))
        made_as = f" ({template.name})" if template else ""
        self.reply(
            f"[NPC] {listed(names)}{made_as} {'are' if names[1:] else 'is'} here. "
            f"To act: +as {names[0]}=<command>"
        )

    def do_delete(self) -> None:
        self.needs("<name>", self.text)
        named = _own_npcs(self.actor, self.text)
        for npc in named:
            presence.retire(npc)
        are, them = ("are", "them") if named[1:] else ("is", "it")
        names = listed(npc.name for npc in named)
        self.reply(f"[NPC] {names} {are} deleted. A storyteller's +undo brings {them} back.")


class CmdAs(GuardedCommand):
    """
    Type a command, or take an exit, as an NPC.

    Usage:
      +as <npcs>=<command>

    Examples:
      +as Rocco=say Evening.
      +as Rocco=+roll strength + brawl

    You see the reply, and a roll names you both. It is for storytellers, and
    for a scene's runner, whose own NPCs can talk, roll and fight in that room.
    With a list of names, or Guard* for all here who begin so, each does it.
    """

    key = "+as"
    help_category = "Scenes"

    def run(self) -> None:
        player = roles.player_of(self.caller)
        if player is not self.caller:
            raise Refusal("One +as at a time: an NPC cannot act as another.")
        _must_have_npcs(self.actor, self.key)
        name, line = split(self.args, "=")
        if not (name and line):
            raise Refusal("Something is missing. Type: +as <npc>=<command>")
        for npc in _own_npcs(self.actor, plain(name)):
            if (body := npc.puppet) is None:
                raise Refusal(f"{npc.name} is still arriving. Try again.")
            if not (self.actor.is_storyteller or _is_open_to_runners(body, line)):
                raise Refusal("A runner's NPC can talk, roll and fight here, and nothing more.")
            # Each NPC's command is an action of its own.
            recording.after_commit(partial(_act, body, player, line))


def _act(npc: DefaultObject, player: DefaultObject, line: str) -> None:
    # An earlier one's command may have deleted it.
    if npc.pk:
        with roles.driving(npc, player):
            npc.execute_cmd(line)


def _is_open_to_runners(npc: DefaultObject, line: str) -> bool:
    # The classes, since in a host's game a client can set attributes on a command.
    commands = [type(match[2]) for match in cmdparser(line, npc.cmdset.current, npc)]
    return bool(commands) and all(getattr(one, "open_to_runners", False) for one in commands)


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
        account = roles.account_behind(existing(sheet.puppet))
        if account is None:
            raise Refusal(f"{sheet.name} has no player.")
        if wanted and account.permissions.has("Storyteller") and roles.plays_apart(sheet.puppet):
            raise Refusal(
                f"{sheet.name}'s player is a storyteller as another character. "
                f"To move the rank: +alts/staff {sheet.name}"
            )
        if account.permissions.has("Storyteller") == wanted:
            raise Refusal(
                f"{sheet.name} {'is already' if wanted else 'was never made'} a storyteller."
            )
        recording.current().final = True
        if wanted:
            account.permissions.add("Storyteller")
            alts.make_staff_character(sheet)
        else:
            # Evennia's locks honour it on a character too.
            for holder in (account, *filter(None, account.characters)):
                holder.permissions.remove("Storyteller")
        standing = (
            "now a storyteller. See help storytelling" if wanted else "no longer a storyteller"
        )
        self.report(sheet, f"[Staff] {sheet.name} is {standing}.")
