"""Wards: laying them, and stopping what they forbid."""

from collections.abc import Callable, Iterable, Mapping

from django.db.models import Q
from evennia.objects.objects import DefaultObject

from maple_shade.rules.tactics.abjuration import rank_of
from maple_shade.rules.tactics.warding import EntityType
from maple_shade.world.kernel import bodies, messages, sheets, signals
from maple_shade.world.models import Entity, Sheet, Ward
from maple_shade.world.models.sheets import thing
from maple_shade.world.models.statements import Prepared
from maple_shade.world.tactics import cells, places

_in_circles = Prepared(lambda: Ward.standing.table.objects.values_list("target", flat=True))


def in_room(room: DefaultObject) -> list[Ward]:
    # Whatever stands in a warded room, such as a car, is inside the ward too.
    while room.location:
        room = room.location
    return Ward.linked_to(room.id, Ward.room_ids)


def is_of_type(entity: Entity, wanted: EntityType) -> bool:
    return wanted.includes(entity.kind, entity.banes, rank_of(entity.sheet.character))


def _stopping(wards: Iterable[Ward], sheet: Sheet) -> list[Ward]:
    """Those that bar this character, or whatever rides in them."""
    if not (wards := list(wards)):
        return []
    carried = Entity.objects.filter(Q(sheet=sheet) | Q(host=sheet), sheet__retired=False)
    return [ward for ward in wards if any(is_of_type(entity, ward.bars) for entity in carried)]


def barring(sheet: Sheet, room: DefaultObject) -> list[Ward]:
    return _stopping((ward for ward in in_room(room) if not ward.circle), sheet)


def shelters(sheet: Sheet, attacker: Sheet) -> bool:
    """Whether they stand in a circle that the attacker cannot reach into."""
    return bool(_stopping(Ward.linked_to(sheet.pk, Ward.standing), attacker))


def sheltering(people: Mapping[int, Sheet]) -> Callable[[int, int], bool]:
    """`shelters` for the people of a fight, by id. It asks nothing where there is no circle."""
    inside = set(_in_circles())
    if inside and not Entity.objects.filter(Q(sheet__in=people) | Q(host__in=people)).exists():
        inside = set()
    return lambda attacker, target: target in inside and shelters(people[target], people[attacker])


def put_out(
    sheet: Sheet, start: DefaultObject, leaving: Iterable[DefaultObject] = ()
) -> DefaultObject | None:
    """To the nearest room that will have them, if there is one."""
    leaving = set(leaving)
    for room in places.outward_from(start):
        if room not in leaving and not barring(sheet, room):
            bodies.send(sheet, room)
            return room
    return None


def expel_if_barred(sheet: Sheet) -> None:
    if not ((start := sheet.room) and barring(sheet, start)):
        return
    room = put_out(sheet, start)
    if room is None and not barring(sheet, home := bodies.default_home()):
        bodies.send(sheet, room := home)
    if room is None:
        messages.alert_storytellers(f"[Ward] {sheet.name} is inside a ward, with no way out of it.")
        return
    line = f"[Ward] The ward puts {sheet.shown_name} out, to {room.key}."
    if Entity.unseen().filter(sheet=sheet).exists():
        messages.send(messages.storytellers_about(), line)
    else:
        messages.announce(start, line)


def raise_ward(ward: Ward) -> None:
    ward.save()
    if ward.circle:
        return
    riders = set(Entity.objects.exclude(host=None).values_list("sheet_id", flat=True))
    for sheet in sheets.present_in(*map(thing, ward.room_ids)):
        # One that is in a host goes where the host goes.
        if sheet.pk not in riders:
            expel_if_barred(sheet)


def end(ward: Ward, how: str = "has run out") -> None:
    ward.delete()
    signals.send(signals.ward_ended, ward=ward)
    line = f"[Ward] The ward on {ward.place} against {ward.against} {how}."
    told = [*cells.members(ward.cell), *sheets.by_ids(ward.standing)]
    messages.send([*(sheet.puppet for sheet in told), *messages.storytellers_about()], line)
    messages.keep_for_login(told, [line])


def _circles_around(sheet: Sheet) -> list[Ward]:
    return [ward for ward in in_room(sheet.room) if ward.circle] if sheet.room else []


def kept_from_circle(sheet: Sheet) -> list[str]:
    if not (circles := _circles_around(sheet)):
        return ["There is no warded circle here. A larger ward covers everyone in the room."]
    if all(sheet.pk in ward.standing for ward in circles):
        return ["You are already standing in the circle."]
    if _stopping(circles, sheet):
        return [f"The ward will not let {sheet.name} into the circle."]
    return []


def step_in(sheet: Sheet) -> None:
    for ward in _circles_around(sheet):
        ward.change(standing=sorted({*ward.standing, sheet.pk}))
    messages.announce(sheet.room, f"[Ward] {sheet.shown_name} steps into the circle.")


def step_out(sheet: Sheet) -> bool:
    circles = Ward.linked_to(sheet.pk, Ward.standing)
    for ward in circles:
        ward.change(standing=[other for other in ward.standing if other != sheet.pk])
    return bool(circles)


def room_gone(room: DefaultObject) -> None:
    for ward in in_room(room):
        if ward.room_ids == [room.id]:
            end(ward, "is gone, with the place itself")
        else:
            ward.change(room_ids=[other for other in ward.room_ids if other != room.id])
