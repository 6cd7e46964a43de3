"""Whoever is typing, and whom they can name."""

from dataclasses import dataclass

from maple_shade.rules.names import choose, fold, matching
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import house_rules, roles, sheets
from maple_shade.world.models import Entity, Placeholder, Scene, Sheet
from maple_shade.world.recording import Thing
from maple_shade.world.roles import Role
from maple_shade.world.scenes import logs

MOST_NAMES = 100


@dataclass(frozen=True, slots=True)
class Actor:
    body: Thing
    sheet: Sheet

    @property
    def room(self) -> Thing:
        return self.body.location

    @property
    def player(self) -> Thing:
        return roles.player_of(self.body)

    @property
    def is_storyteller(self) -> bool:
        return self.holds(Role.STORYTELLER)

    @property
    def is_staff(self) -> bool:
        return is_staff(self.body)

    def holds(self, role: Role) -> bool:
        return roles.holds(self.body, role)

    def must_be(self, role: Role, to: str) -> None:
        if not self.holds(role):
            raise Refusal(f"Only {'an' if role is Role.ADMIN else 'a'} {role} can {to}.")

    def here(self) -> Thing:
        if self.room is None:
            raise Refusal("You are nowhere. Ask a builder to move you.")
        return self.room

    def find(self, typed: str) -> Sheet:
        """A full name anywhere; else the start of one, with those in the room first."""
        if fold(typed) in ("me", "self", "myself"):
            return self.sheet
        if not fold(typed):
            raise Refusal("Name a character.")
        start = fold(typed)
        near = self._named_here()
        # An NPC elsewhere is a storyteller's secret.
        far = Sheet.objects.filter(retired=False)
        far = far if self.is_staff else far.filter(npc=False)
        named = {name: sheet for name, sheet in near.items() if fold(name) == start}
        named = named or {sheet.name: sheet for sheet in far.filter(folded=start)}
        if not named and not matching(typed, near):
            alike = far.filter(folded__startswith=start)[:MOST_NAMES]
            alike = alike or far.filter(folded__startswith=start[0])[:MOST_NAMES]
            named = {sheet.name: sheet for sheet in alike} | near
        named = named or near
        if typed in named:
            return named[typed]
        return named[choose(typed, named, "character", "Check the name with look or who.")]

    def _named_here(self) -> dict[str, Sheet]:
        """Never by a placeholder's name, or the reply might use its owner's."""
        if self.is_staff:
            present = sheets.present_in(self.room)
            return {name: sheet for sheet in present for name in (sheet.shown_name, sheet.name)}
        return {sheet.name: sheet for sheet in in_sight(self.room) if not sheet.mask}

    def find_shown(self, typed: str) -> Sheet:
        """As find, and by a placeholder's name too. Answer with `as_typed`."""
        masked = Sheet.objects.filter(retired=False).exclude(mask="")
        named = {sheet.mask: sheet for sheet in masked} if fold(typed)[:3] == "sni" else {}
        here = [name for name, sheet in named.items() if sheet.room is self.room]
        found = [name for name in named if fold(name) == fold(typed)] or matching(typed, here)
        return named[found[0]] if len(found) == 1 else self.find(typed)

    def find_all(self, typed: str, shown: bool = False) -> list[Sheet]:
        names = [name.strip() for name in typed.split(",") if name.strip()]
        if not 0 < len(names) <= MOST_NAMES:
            raise Refusal(f"Name from 1 to {MOST_NAMES} characters, with commas between them.")
        found, problems = [], list[str]()
        for name in names:
            try:
                found.append(self.find_shown(name) if shown else self.find(name))
            except Refusal as refusal:
                spaced = self._each_word(name)
                found += spaced
                problems += () if spaced else refusal.reasons
        refuse_if_any(problems)
        return list(dict.fromkeys(found))

    def _each_word(self, typed: str) -> list[Sheet]:
        """Names with no commas between them. Each must be whole, or a slip could reach anyone."""
        words = typed.split()
        if not 1 < len(words) <= MOST_NAMES:
            return []
        try:
            named = [(word, self.find(word)) for word in words]
        except Refusal:
            return []
        whole = all(fold(word) == sheet.folded for word, sheet in named)
        return [sheet for _, sheet in named] if whole else []

    def find_here(self, typed: str) -> Sheet:
        """Answer with the sheet's shown_name."""
        sheet = self.find_shown(typed)
        name = as_typed(sheet, typed)
        hidden = name != sheet.shown_name and sheet != self.sheet and not self.is_staff
        if hidden or not (sheet.room is self.here() or sheet in in_sight(self.room)):
            raise Refusal(f"{name} is not here.")
        return sheet

    def subject(self, typed: str, to: str) -> Sheet:
        """Oneself by default. Anyone else takes a storyteller, but for a runner's own NPCs."""
        sheet = self.find(typed) if typed else self.sheet
        if sheet != self.sheet and not self.runs(sheet):
            self.must_be(Role.STORYTELLER, to)
        return sheet

    def scene_run(self) -> Scene | None:
        """The scene here, if they are its runner."""
        scene = logs.running_in(self.room.id) if self.room else None
        return scene if scene and scene.runner_id == self.sheet.pk else None

    def runs(self, sheet: Sheet) -> bool:
        """Whether it is an NPC of the scene that they are running."""
        scene = self.scene_run() if sheet.scene_id else None
        return scene is not None and scene.pk == sheet.scene_id


def in_sight(*rooms: Thing) -> list[Sheet]:
    """Those whom a player can see, counting a placeholder as its owner, logged in or not."""
    present = sheets.present_in(*rooms)
    if any(sheet.npc for sheet in present):
        unseen = set(Entity.unseen().values_list("sheet_id", flat=True))
        present = [sheet for sheet in present if sheet.pk not in unseen]
    placed = Placeholder.objects.filter(room_id__in=[room.id for room in rooms if room])
    hiding = sheets.by_ids(placed.exclude(sheet__mask="").values_list("sheet_id", flat=True))
    return list(dict.fromkeys([*present, *hiding]))


def is_staff(body: Thing) -> bool:
    return roles.holds(body, Role.STORYTELLER) or roles.holds(body, Role.BUILDER)


def as_typed(sheet: Sheet, typed: str) -> str:
    """The name to answer with, so that a reply never links a sniper to their placeholder."""
    return sheet.mask if sheet.mask and matching(typed, [sheet.mask]) else sheet.name


def unapproved(sheet: Sheet) -> list[str]:
    """Why they cannot yet take part in what changes other people's sheets."""
    if sheet.approved or sheet.npc or house_rules.is_rehearsal():
        return []
    if sheet.puppet and roles.holds(sheet.puppet, Role.STORYTELLER):
        return []
    return [f"{sheet.name} is not approved yet. A storyteller does that with +approve."]
