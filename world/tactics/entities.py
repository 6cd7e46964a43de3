"""Entities: making them, their Manifestations, and banishment."""

from collections.abc import Iterator

from django.db.models import QuerySet
from evennia.objects.objects import DefaultObject

from maple_shade.rules import traits
from maple_shade.rules.durations import DAY, when_words
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tactics.entities import Description
from maple_shade.rules.tactics.outcome import Banished
from maple_shade.rules.tactics.warding import EntityType
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import bodies, messages, npcs, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Cell, Entity, Lore, Sheet
from maple_shade.world.models.statements import Prepared
from maple_shade.world.tactics import cells, places, wards

_riding = Prepared(
    lambda host_id: existing_entities().filter(host_id=host_id).values_list("sheet_id", flat=True)
)


def existing_entities() -> QuerySet[Entity]:
    return Entity.objects.filter(sheet__retired=False).select_related("sheet").order_by("id")


def known_to(actor: Actor) -> list[Entity]:
    """Those that a player can see, that their cell has studied, or whose bane they are."""
    lore = Lore.objects.filter(cell=cells.cell_of(actor.sheet))
    studied = set(lore.values_list("subject_id", flat=True))
    unseen = set(Entity.unseen())
    return [
        entity
        for entity in existing_entities()
        if entity.sheet_id in studied
        or (entity.room is actor.room and entity not in unseen)
        or actor.sheet.pk in map(int, entity.living_banes)
    ]


def host_of(sheet: Sheet) -> Sheet | None:
    entity = existing_entities().filter(sheet=sheet).first() if sheet.npc else None
    return entity.host if entity else None


def create_entity(
    name: str, room: DefaultObject, described: Description, embody: bool = True
) -> Entity:
    sheet = npcs.create(name, room, embody=embody)
    sheets.update(sheet, traits.fill_in(sheet.character, {"Rank": 0}))
    entity = Entity(sheet=sheet)
    describe(entity, described)
    if wards.barring(sheet, room):
        raise Refusal(f"A ward here bars {name}. Create it elsewhere, or +wards/lift the ward.")
    return entity


def describe(entity: Entity, described: Description) -> None:
    sheets.update(entity.sheet, traits.fill_in(entity.sheet.character, described.traits))
    entity.change(kind=described.kind or entity.kind, banes=described.banes or entity.banes)


def _hindrances(entity: Entity, host: Sheet | None) -> Iterator[str]:
    sheet = entity.sheet
    if entity.banished_until:
        ends = when_words(entity.banished_until, recording.now())
        yield f"{sheet.name} is banished, and cannot manifest or possess. That ends {ends}."
    if host and host.room and wards.barring(sheet, host.room):
        yield f"A ward keeps {sheet.name} from where {host.name} is."
    if host and wards.shelters(host, sheet):
        yield f"{host.name} stands in a circle that is warded against {sheet.name}."


def manifest(entity: Entity, condition: str, host: Sheet | None, force: bool) -> None:
    name = entity.sheet.name
    if hindrances := list(_hindrances(entity, host)):
        if not force:
            raise Refusal(*hindrances, "To overrule that, on the record, add /force.")
        recording.claim(f"overrules: {' '.join(hindrances)}")
    if house_rules.book().manifestations[condition].needs_host and not host:
        raise Refusal(f"{condition} needs a host: +entity/manifest {name}={condition}/<host>")
    if host and existing_entities().filter(sheet=host).exists():
        raise Refusal("An entity cannot be a host.")
    if host and entity.host and entity.host != host:
        raise Refusal(f"{name} is in {entity.host.name}. First: +entity/withdraw {name}")
    entity.change(manifestations=list(dict.fromkeys([*entity.manifestations, condition])))
    if host:
        entity.change(host=host, hosted_by=list(dict.fromkeys([*entity.hosted_by, condition])))
        if host.room and host.room is not entity.sheet.room:
            bodies.send(entity.sheet, host.room)


def withdraw(entity: Entity, conditions: list[str]) -> None:
    holding = [name for name in entity.hosted_by if name not in conditions]
    entity.change(
        manifestations=[name for name in entity.manifestations if name not in conditions],
        hosted_by=holding,
        host=entity.host if holding else None,
    )


def banish(
    entity: Entity, cell: Cell, primary: Sheet, room: DefaultObject, effect: Banished
) -> None:
    now, living = recording.now(), dict(entity.living_banes)
    if effect.living_bane_days:
        until = now + effect.living_bane_days * DAY
        living[str(primary.pk)] = max(until, living.get(str(primary.pk), 0))
    withdraw(entity, entity.manifestations)
    entity.change(
        banished_until=max(now + effect.days * DAY, entity.banished_until or 0),
        banished_by=cell,
        haunt_id=room.id,
        living_banes=living,
    )
    if entity.sheet.room is room:
        wards.put_out(entity.sheet, room, leaving=places.extent(room)[1])


def end_banishment(entity: Entity) -> None:
    entity.change(banished_until=None)
    if entity.sheet.retired:
        return
    line = f"[Entity] The banishment of {entity.sheet.name} is over."
    told = cells.members(entity.banished_by) if entity.banished_by else []
    messages.send([*(sheet.puppet for sheet in told), *messages.storytellers_about()], line)
    messages.keep_for_login(told, [line])


def fall_due(entity: Entity) -> None:
    now = recording.now()
    if entity.banished_until and entity.banished_until <= now:
        end_banishment(entity)
    for sheet_id, until in entity.living_banes.items():
        if until <= now:
            line = f"[Entity] You are no longer a bane of {entity.sheet.name}."
            messages.tell(sheets.by_id(int(sheet_id)), line)
    entity.change(living_banes={who: at for who, at in entity.living_banes.items() if at > now})


def nearest(room: DefaultObject, wanted: EntityType) -> Entity | None:
    """Counting exits. One that no exit leads to is the farthest."""
    alike = [entity for entity in existing_entities() if wards.is_of_type(entity, wanted)]
    for place in places.outward_from(room) if alike else ():
        if here := next((entity for entity in alike if entity.room is place), None):
            return here
    return next(iter(alike), None)


def follow_host(host: Sheet) -> None:
    riders = [sheet.puppet for sheet in sheets.by_ids(_riding(host.pk))]

    def follow() -> None:
        # Asked only now, since a ward may have put the host out in the meantime.
        for rider in filter(None, riders) if host.room else ():
            rider.location = host.room

    if riders:
        recording.after_commit(follow)
