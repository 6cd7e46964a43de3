"""Entities, and finding their banes."""

from maple_shade.commands.base import GameCommand, said, split
from maple_shade.commands.tactics.cells import CellCommand
from maple_shade.commands.tactics.naming import (
    cell_to_reward,
    entities_named,
    entity_named,
)
from maple_shade.rules.character import Character
from maple_shade.rules.durations import when_words
from maple_shade.rules.names import choose
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tactics.abjuration import rank_of
from maple_shade.syntax.rolls import switches_from
from maple_shade.syntax.tactics import read_description
from maple_shade.wording.blocks import Fields, Heading, Table
from maple_shade.wording.kernel.sheets import trait_words
from maple_shade.world import recording
from maple_shade.world.kernel import bodies, presence, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Entity, Lore
from maple_shade.world.tactics import entities, research, wards


class CmdEntity(GameCommand):
    """
    Make and run ghosts, spirits, demons and their like.

    Usage:
      +entity [<name>]
      +entity/create <name>=kind <kind>, rank <n>, <trait> <n>, bane <bane>
      +entity/set <name>=<any of those>
      +entity/manifest[/force] <name>=<condition>[/<host>]
      +entity/withdraw <name>[=<condition>]
      +entity/summon[/force] <name>
      +entity/release <name>
      +entity/delete <name>

    Examples:
      +entity/create Wisp=kind ghost, rank 2, power 4, resistance 3, bane salt
      +entity/manifest Wisp=materialized

    For storytellers. An entity is an NPC whose traits, dice and banes players
    do not see. Give "bane" again for each further one. /summon brings it here,
    /release ends a banishment, and /force overrules a ward or a banishment; all
    go in the journal. +rule exorcism lists the Manifestation Conditions. But for
    /create, a name can be a list, or Wisp* for all that begin so.
    """

    key = "+entity"
    aliases = ("+entities",)
    help_category = "Storytelling"
    role = Role.STORYTELLER
    verbs = dict.fromkeys(
        ("create", "set", "manifest", "withdraw", "summon", "release", "delete"), Role.STORYTELLER
    )
    flags = {"force": "force"}

    def named(self, typed: str) -> list[Entity]:
        self.needs("<name>", typed)
        return entities_named(self.actor, typed)

    def do(self) -> None:
        if self.text:
            for entity in self.named(self.text):
                self._show(entity)
            return
        rows = [
            (one.sheet.name, one.kind, str(rank_of(one.sheet.character)), _whereabouts(one))
            for one in entities.existing_entities()
        ]
        none = "There are no entities. See help +entity."
        self.reply(Table(("Entity", "Kind", "Rank", "Where"), rows) if rows else none)

    def _show(self, entity: Entity) -> None:
        who, now = entity.sheet.character, recording.now()
        studied = Lore.objects.filter(subject=entity.sheet)
        living = entity.living_banes.items()
        until = entity.banished_until
        rows = [
            ("Traits", ", ".join(trait_words(who, name) for name in who.ratings)),
            ("Banes", ", ".join(entity.banes)),
            (
                "Known to",
                listed(f"{one.cell} ({listed(one.banes)})" for one in studied if one.banes),
            ),
            ("Where", _whereabouts(entity)),
            ("Manifested", ", ".join(entity.manifestations) or "not at all"),
            ("Banishment", f"ends {when_words(until, now)}" if until else ""),
            *(
                ("Living bane", f"{sheets.by_id(int(sheet_id))}; ends {when_words(ends, now)}")
                for sheet_id, ends in living
            ),
            ("Enraged by", entity.enraged_by),
        ]
        self.reply(Heading(f"{who.name}: {entity.kind}"), Fields(rows))

    def do_create(self) -> None:
        name, typed = self.both("<name>=kind ghost, rank 2, power 4, resistance 3, bane salt")
        room, blank = self.actor.here(), Character(self.book, name=name)
        described = read_description(blank, said(typed), whole=True)
        entity = entities.create_entity(name, room, described)
        self.reply(f"[Entity] The {entity.kind} {name} is here. To see it: +entity {name}")

    def do_set(self) -> None:
        name, typed = self.both("<name>=<trait> <n>, kind <kind> or bane <bane>")
        for entity in self.named(name):
            entities.describe(entity, read_description(entity.sheet.character, said(typed)))
            self._show(entity)
            wards.expel_if_barred(entity.host or entity.sheet)

    def do_manifest(self) -> None:
        name, rest = self.both("<name>=<condition>[/<host>]")
        named, (typed, host_name) = self.named(name), split(rest, "/")
        condition = choose(typed, self.book.manifestations, "Manifestation Condition")
        host = self.actor.find(host_name) if host_name else None
        inside = f", in {host.name}" if host else ""
        for entity in named:
            entities.manifest(entity, condition, host, "force" in self.chosen)
            self.reply(f"[Entity] {entity.sheet.name} manifests: {condition}{inside}.")

    def do_withdraw(self) -> None:
        name, typed = split(self.text, "=")
        for entity in self.named(name):
            self._withdraw(entity, split(typed, "/")[0])

    def _withdraw(self, entity: Entity, condition: str) -> None:
        if not (ended := list(entity.manifestations)):
            raise Refusal(f"{entity.sheet.name} has no Manifestation Condition to withdraw.")
        if condition:
            ended = [choose(condition, ended, "present Condition")]
        had_host = entity.host is not None
        entities.withdraw(entity, ended)
        self.reply(f"[Entity] {entity.sheet.name} withdraws: {listed(ended)}.")
        # A host who had logged out was not there to be put out with it.
        if had_host and not entity.host:
            wards.expel_if_barred(entity.sheet)

    def do_summon(self) -> None:
        for entity in self.named(self.text):
            self._summon(entity)

    def _summon(self, entity: Entity) -> None:
        sheet, room = entity.sheet, self.actor.here()
        if entity.host:
            raise Refusal(f"{sheet.name} is in {entity.host}. First: +entity/withdraw {sheet.name}")
        if wards.barring(sheet, room):
            if "force" not in self.chosen:
                raise Refusal(f"A ward here bars {sheet.name}. To overrule it, add /force.")
            recording.claim(f"overrules the ward against {sheet.name}")
        bodies.send(sheet, room)
        self.reply(f"[Entity] {sheet.name} is here.")

    def do_release(self) -> None:
        for entity in self.named(self.text):
            if not entity.banished_until:
                raise Refusal(f"{entity.sheet.name} is free already.")
            entities.end_banishment(entity)

    def do_delete(self) -> None:
        for entity in self.named(self.text):
            presence.retire(entity.sheet)
            self.reply(f"[Entity] {entity.sheet.name} is deleted. +undo brings it back.")


def _whereabouts(entity: Entity) -> str:
    places = [f"possessing {entity.host}" if entity.host else "", getattr(entity.room, "key", "")]
    return ", ".join(filter(None, places))


class CmdResearch(CellCommand):
    """
    Study an entity, to find one of its banes for your cell.

    Usage:
      +research[/wp] <entity>

    Example:
      +research Shade

    It is an extended Intelligence + Occult roll, in Chronicles dice. Each hunter
    can roll once an IC hour, out of a fight, and the cell's successes add up.
    It can also uncover a secret, even once every bane is known.
    """

    key = "+research"
    flags = {"wp": "wp", "willpower": "wp", "steadfast": "steadfast"}

    def do(self) -> None:
        self.needs("<entity>", self.text)
        self.actor.here()
        request = research.ready_to_study(self.actor.sheet, switches_from(self.chosen))
        entity = entity_named(self.actor, self.text, by_hearsay=True)
        research.study(self.actor.sheet, entity, request)


class CmdBanes(CellCommand):
    """
    See the banes that your cell knows.

    Usage:
      +banes [<cell>]
      +banes/reveal <cell>=<entity>[/<bane>]

    Example:
      +banes

    Find them with +research. /reveal, and seeing another cell's, are for
    storytellers.
    """

    key = "+banes"
    verbs = {"reveal": Role.STORYTELLER}

    def do(self) -> None:
        cell = self.cell_asked_for("see what another cell knows")
        rows = [
            (
                lore.subject.name,
                lore.kind or "unknown",
                ", ".join(lore.banes) or "none yet",
                counted(lore.successes, "success") if lore.successes else "",
            )
            for lore in cell.lore.order_by("id")
        ]
        if rows:
            table = Table(("Entity", "Kind", "Banes", "Research"), rows)
            self.reply(Heading(f"What {cell.name} knows"), table)
        else:
            self.reply(f"{cell.name} knows no banes. Find one with +research <entity>.")

    def do_reveal(self) -> None:
        name, rest = self.both("<cell>=<entity>[/<bane>]")
        typed, bane = split(rest, "/")
        cell, entity = cell_to_reward(self.actor, name), entity_named(self.actor, typed)
        unknown = research.unknown_banes(cell, entity)
        research.reveal(cell, entity, choose(bane, unknown, "unknown bane") if bane else unknown[0])
