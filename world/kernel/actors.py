"""Whoever is typing, and whom they can name."""

from collections.abc import Sequence
from dataclasses import dataclass

from evennia.accounts.models import AccountDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import house_rules
from maple_shade.world.kernel import mutes, roles, sheets
from maple_shade.world.kernel.directory import Addressee, Directory, Groups
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Entity, Placeholder, Scene, Sheet


@dataclass(frozen=True, slots=True)
class Actor:
    body: DefaultObject
    sheet: Sheet

    @property
    def room(self) -> DefaultObject | None:
        return self.body.location

    @property
    def player(self) -> DefaultObject:
        return roles.player_of(self.body)

    @property
    def is_storyteller(self) -> bool:
        return self.holds(Role.STORYTELLER)

    @property
    def is_staff(self) -> bool:
        return self.is_storyteller or self.holds(Role.BUILDER)

    @property
    def is_muted(self) -> bool:
        return mutes.is_muted(self.body)

    def has_rank(self, role: Role) -> bool:
        return roles.holds(self.body, role)

    def holds(self, role: Role) -> bool:
        """Muted staff are only players meanwhile."""
        return role is Role.PLAYER or (self.has_rank(role) and not self.is_muted)

    def must_be(self, role: Role, to: str, instead: str = "") -> None:
        if not self.has_rank(role):
            article = "an" if role is Role.ADMIN else "a"
            raise Refusal(f"Only {article} {role} can {to}. {instead}".rstrip())
        if role is not Role.PLAYER:
            mutes.refuse(self.body, to)

    def here(self) -> DefaultObject:
        if self.room is None:
            raise Refusal("You are nowhere. Ask a builder to move you.")
        return self.room

    def directory(self, shown: bool = False, groups: Groups | None = None) -> Directory:
        """Those whom they can name; with `shown`, by a mask too. Answer with Addressee.name."""
        if staff := self.is_staff:
            present = sheets.present_in(self.room)
            near = {name: sheet for sheet in present for name in (sheet.shown_name, sheet.name)}
        else:
            near = {sheet.name: sheet for sheet in in_sight(self.room) if not sheet.mask}
        # An NPC elsewhere is a storyteller's secret.
        return Directory(
            self.sheet, self.room, near, npcs_anywhere=staff, masks=shown, groups=groups
        )

    def find(self, typed: str) -> Sheet:
        """The character named. For a player, never by a placeholder's name."""
        return self.directory().one(typed).sheet

    def find_shown(self, typed: str) -> Sheet:
        """As find, and by a placeholder's name too. Take care not to answer with its owner's."""
        return self.directory(shown=True).one(typed).sheet

    def find_all(self, typed: str, shown: bool = False) -> list[Sheet]:
        return list(dict.fromkeys(one.sheet for one in self.directory(shown).several(typed)))

    def find_group(self, typed: str) -> list[Sheet]:
        """As find_all, with `here`, `all`, `npcs` and `Thug*` for others whom the room can see."""
        others = [sheet for sheet in in_sight(self.room) if sheet != self.sheet]
        groups = {"here": others, "all": others, "npcs": [one for one in others if one.npc]}
        found = self.directory(shown=True, groups=groups).several(typed)
        return list(dict.fromkeys(one.sheet for one in found))

    def find_here(self, typed: str) -> Sheet:
        """The character named, who must be in the room. Answer with their shown_name."""
        found = self.directory(shown=True).one(typed)
        self.must_see([found])
        return found.sheet

    def must_see(self, named: Sequence[Addressee]) -> None:
        """Refuse unless all are in the room, under the names that were used."""
        present = {*sheets.present_in(self.here()), *in_sight(self.room)}
        sees_hidden = self.is_staff
        refuse_if_any(
            f"{one.name} is not here."
            for one in named
            if one.sheet not in present
            or not (one.name == one.sheet.shown_name or one.sheet == self.sheet or sees_hidden)
        )

    def subject(self, typed: str, to: str) -> Sheet:
        """Oneself by default. Anyone else takes a storyteller, but for a runner's own NPCs."""
        sheet = self.find(typed) if typed else self.sheet
        if sheet != self.sheet and not self.runs(sheet):
            self.must_be(Role.STORYTELLER, to)
        return sheet

    def subjects(self, typed: str, to: str) -> list[Sheet]:
        """As subject, for a list of names. `npcs` and `Thug*` stand for NPCs who are here."""
        if not typed:
            return [self.sheet]
        near = sheets.present_in(self.room) if self.is_staff else in_sight(self.room)
        found = self.directory(groups={"npcs": [one for one in near if one.npc]}).several(typed)
        named = list(dict.fromkeys(one.sheet for one in found))
        if not all(sheet == self.sheet or self.runs(sheet) for sheet in named):
            self.must_be(Role.STORYTELLER, to)
        return named

    def scene_run(self) -> Scene | None:
        """The scene here, if they are its runner."""
        scene = Scene.running_in(self.room.id) if self.room else None
        return scene if scene and scene.runner_id == self.sheet.pk else None

    def runs(self, sheet: Sheet) -> bool:
        """Whether it is an NPC of the scene that they are running."""
        scene = self.scene_run() if sheet.scene_id else None
        return scene is not None and scene.pk == sheet.scene_id


def in_sight(*rooms: DefaultObject | None) -> list[Sheet]:
    """Those whom a player can see, counting a placeholder as its owner, logged in or not."""
    present = sheets.present_in(*rooms)
    if any(sheet.npc for sheet in present):
        unseen = set(Entity.unseen().values_list("sheet_id", flat=True))
        present = [sheet for sheet in present if sheet.pk not in unseen]
    placed = Placeholder.objects.filter(room_id__in=[room.id for room in rooms if room])
    hiding = sheets.by_ids(placed.exclude(sheet__mask="").values_list("sheet_id", flat=True))
    return list(dict.fromkeys([*present, *hiding]))


def is_staff(body: DefaultObject | AccountDB | None) -> bool:
    return roles.holds(body, Role.STORYTELLER) or roles.holds(body, Role.BUILDER)


def unapproved(sheet: Sheet, masked: bool = False) -> list[str]:
    """Why they cannot yet take part in what changes other people's sheets."""
    if sheet.approved or sheet.npc or house_rules.is_rehearsal():
        return []
    if sheet.puppet and roles.holds(sheet.puppet, Role.STORYTELLER):
        return []
    name = sheet.shown_name if masked else sheet.name
    return [f"{name} is not approved yet. A storyteller does that with +approve."]
