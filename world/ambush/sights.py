"""What a sniper sees and hears along a sightline."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules import health
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.ambush import sights as wording
from maple_shade.wording.blocks import Block, MessageKind, Speech
from maple_shade.world import fights
from maple_shade.world.ambush import ambushes, ground
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.kernel.messages import Message
from maple_shade.world.models import Place, Placeholder, Sheet, Sightline
from maple_shade.world.models.sheets import existing, thing
from maple_shade.world.models.statements import Prepared

_CARRIES = (MessageKind.SAY, MessageKind.POSE, MessageKind.EMIT)
_overlooking = Prepared(
    lambda room_id: Placeholder.objects.filter(
        room_id__in=Sightline.objects.filter(to_id=room_id).values("from_id")
    )
)


def targets_for(sheet: Sheet) -> list[Sheet]:
    """Those whom they can pick out, here and along each sightline."""
    room = existing(sheet.room)
    here = _located(sheet, in_sight(room))
    return [*here, *_seen_from_afar(sheet, *ground.sightlines_from(room))]


def _located(sheet: Sheet, people: list[Sheet]) -> list[Sheet]:
    """Getting out of a fight does not find its sniper."""
    unlocated = fights.lately_unlocated_by(sheet)
    return [one for one in people if not (one.mask and one.pk in unlocated)]


def _seen_from_afar(sheet: Sheet, *rooms: DefaultObject) -> list[Sheet]:
    people = _located(sheet, in_sight(*rooms))
    return [one for one in people if not one.mask or _makes_out(sheet, one)]


def _makes_out(sheet: Sheet, hidden: Sheet) -> bool:
    """One sniper sees another, so that hiding is no shield, unless that would spare a roll."""
    if not sheet.mask or hidden.fighting:
        return False
    stalking = ambushes.under_way(hidden)
    return not (stalking and stalking.target == sheet)


def trained_on(sheet: Sheet) -> DefaultObject | None:
    """The room of their target, from when the ambush is laid until its fight is over."""
    if fight := fights.fight_of(sheet):
        sniping = fights.sniping_in(fight)
        return thing(fight.room_ids[0]) if sniping and sniping.sniper == sheet.pk else None
    ambush = ambushes.under_way(sheet)
    return thing(ambush.room_id) if ambush else None


def view(sheet: Sheet, there: DefaultObject) -> list[Block]:
    here, body = existing(sheet.room), existing(sheet.puppet)
    refuse_if_any(health.unable(sheet.character))
    if not sheet.mask:
        raise Refusal(f"Watching from afar takes a placeholder. Type: /cnpc 0 Sniper_{sheet.pk}")
    if not _may_be_watched(there, body):
        raise Refusal(f"{there.key} cannot be watched from here.")
    seen = (one for one in _seen_from_afar(sheet, there) if one.mask or _shows(one, body))
    line = ground.sightlines_from(here)[there]
    names = sorted(one.shown_name for one in seen)
    return wording.view(there.key, str(there.db.desc or ""), line.yards, line.direction, names)


def _may_be_watched(room: DefaultObject, watcher: DefaultObject) -> bool:
    return not Place.of(room).ooc and bool(room.access(watcher, "view", default=True))


def _shows(sheet: Sheet, watcher: DefaultObject) -> bool:
    return bool(sheet.puppet and sheet.puppet.access(watcher, "view", default=True))


def _listeners(room: DefaultObject | None) -> list[DefaultObject]:
    """Listening takes an ambush, so that a spy has risked a roll and is on the record."""
    if room is None:
        return []
    hidden = (one.sheet for one in _overlooking(room.id) if one.sheet.mask)
    intent = (
        one for one in hidden if trained_on(one) is room and not health.is_down(one.character)
    )
    return [body for body in messages.connected(intent) if _may_be_watched(room, body)]


def relay(message: Message) -> None:
    if message.kind in _CARRIES:
        said = [wording.overheard(block) for block in message.blocks if isinstance(block, Speech)]
        for room in message.audience.public_in:
            if listeners := _listeners(room):
                messages.send(listeners, *said)


def note_move(sheet: Sheet, source: DefaultObject) -> None:
    for room, line in ((source, wording.leaves), (sheet.room, wording.arrives)):
        listeners = [body for body in _listeners(room) if _shows(sheet, body)]
        if listeners and not sheet.mask and sheet in in_sight(sheet.room):
            messages.send(listeners, line(sheet.name))
