"""Who is on someone's desk, and how much of each they are entitled to see."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from evennia.objects.objects import DefaultObject

from maple_shade.rules import health
from maple_shade.rules.character import Character
from maple_shade.rules.combat import rolling
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.names import fold
from maple_shade.wording.desk.glances import Glance, gang_of, particulars
from maple_shade.wording.effects.bearing import Bearing, passing
from maple_shade.wording.fights.tracker import FighterRow, fighter_rows
from maple_shade.wording.kernel.death import looks
from maple_shade.world import fights, house_rules, rolls
from maple_shade.world.kernel import lingering, sheets
from maple_shade.world.kernel.actors import Actor, in_sight
from maple_shade.world.models import Entity, Fight, Place, Scene, Sheet
from maple_shade.world.models.statements import Prepared

_unseen_in = Prepared(
    lambda room_id: Entity.unseen().filter(
        sheet__body__db_location_id=room_id, sheet__retired=False
    )
)


@dataclass(frozen=True, slots=True)
class Desk:
    storyteller: bool
    room: DefaultObject
    people: list[Glance]
    on_the_place: list[Bearing]
    fight: Fight | None
    draft: FightDraft | None


def desk_of(actor: Actor) -> Desk | None:
    """Only a storyteller has one, and the runner of the scene that is here."""
    room, storyteller = actor.room, actor.is_storyteller
    scene = None if storyteller else actor.scene_run()
    if room is None or not (storyteller or scene):
        return None
    fight = fights.fight_seen_by(actor)
    draft = fights.draft_of(fight) if fight else None
    people = sorted(_Viewer(actor, room, scene, draft).glances(), key=_place_in_the_list)
    place = Character(house_rules.book(), ambient=Place.of(room).lasting)
    return Desk(storyteller, room, people, [*passing(place, storyteller)], fight, draft)


def _place_in_the_list(one: Glance) -> tuple[object, ...]:
    """By the name that is shown, since any other order could tell who is behind a mask."""
    return one.you, one.yours, fold(gang_of(one.name) or one.name), len(one.name), one.name


class _Viewer:
    """With no `scene`, a storyteller."""

    def __init__(
        self, actor: Actor, room: DefaultObject, scene: Scene | None, draft: FightDraft | None
    ) -> None:
        self._me, self._room, self._scene, self._draft = actor.sheet, room, scene, draft
        self._storyteller = scene is None
        self._rows = fighter_rows(draft, self._me.pk, self._storyteller) if draft else {}
        self._link_down = {body.id for body in lingering.among(room.contents)}
        self._seen = in_sight(room)
        self._unseen = {one.sheet_id: one for one in _unseen_in(room.id) if self._storyteller}

    def glances(self) -> Iterator[Glance]:
        others = sheets.by_ids([*self._unseen, *self._rows])
        for sheet in dict.fromkeys([*self._seen, *others, self._me]):
            yours = sheet.npc and (self._scene is None or sheet.scene_id == self._scene.pk)
            entitled = self._storyteller or yours or sheet == self._me
            yield self._in_full(sheet, yours) if entitled else self._as_the_room_sees(sheet)

    def _as_the_room_sees(self, sheet: Sheet) -> Glance:
        """What `look` and +combat show anybody."""
        row: FighterRow | None = self._rows.get(sheet.pk)
        plain = sheet in self._seen and not sheet.mask
        return Glance(
            sheet.shown_name,
            row.health if row else looks(sheet.character) if plain else "",
            ["link down"] if plain and sheet.body_id in self._link_down else [],
            row,
        )

    def _in_full(self, sheet: Sheet, yours: bool) -> Glance:
        row, draft = self._rows.get(sheet.pk), self._draft
        who = rolling.as_roller(draft, sheet.pk) if draft and row else rolls.roller(sheet)
        unable = draft.unable(sheet.pk) if draft and row else health.unable(who)
        glance = Glance(
            sheet.name,
            health.state(who),
            [*self._notes(sheet)],
            row,
            particulars(who, self._storyteller),
            you=sheet == self._me,
        )
        if not yours or glance.you:
            return glance
        return replace(glance, yours=True, able=not unable, speaks=not sheet.is_dead)

    def _notes(self, sheet: Sheet) -> Iterator[str]:
        if sheet.mask:
            yield f"hidden as {sheet.mask}"
        if sheet.room is not self._room:
            yield f"in {sheet.room.key}" if sheet.room else "logged out"
        elif entity := self._unseen.get(sheet.pk):
            yield f"inside {entity.host.name}" if entity.host else "banished"
        if sheet.body_id in self._link_down:
            yield "link down"
        if sheet.stunned_until:
            yield "stunned"
        if sheet.stabilized:
            yield "stabilized"
