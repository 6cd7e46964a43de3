"""Walking after someone. It takes each exit as the follower would have, and so passes no gate."""

from django.db.models import Q, QuerySet
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world.community import ignoring
from maple_shade.world.kernel import hooks, messages
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Follower
from maple_shade.world.models.sheets import existing

MOST_IN_A_ROOM = 20


def _active() -> QuerySet[Follower]:
    return Follower.objects.filter(dismissed=False).order_by("id")


def _in_the_open(room: DefaultObject | None) -> list[Sheet]:
    """Nobody else follows or is followed, so that no reply or step gives them away."""
    return [sheet for sheet in in_sight(room) if not sheet.mask]


def leader_of(sheet: Sheet) -> Sheet | None:
    row = _active().filter(sheet=sheet, leader__in=_in_the_open(sheet.room)).first()
    return row.leader if row else None


def followers_of(leader: Sheet) -> list[Sheet]:
    rows = _active().filter(leader=leader, sheet__in=_in_the_open(leader.room))
    return [row.sheet for row in rows if ignoring.listening([leader], row.sheet)]


def start(sheet: Sheet, leader: Sheet) -> None:
    if leader == sheet:
        raise Refusal("Name someone other than yourself.")
    if sheet.mask:
        raise Refusal(f"That would give {sheet.mask} away. First stop hiding: /cnpc/remove")
    if leader not in _in_the_open(sheet.room):
        raise Refusal(f"You cannot see {leader.shown_name} well enough to follow.")
    if Follower.objects.filter(sheet=sheet, leader=leader, dismissed=True).exists():
        raise Refusal(f"{leader.name} has dismissed you, and would have to type: lead {sheet.name}")
    if leader_of(sheet) == leader:
        raise Refusal(f"You are following {leader.name} already.")
    stop(sheet)
    if _active().filter(sheet__body__db_location=sheet.room).count() >= MOST_IN_A_ROOM:
        raise Refusal(f"At most {MOST_IN_A_ROOM} people in one room can be following someone.")
    Follower.objects.create(sheet=sheet, leader=leader)
    messages.send([sheet.puppet], f"[Follow] You follow {leader.name}. To stop: unfollow")
    _tell(leader, sheet, f"{sheet.name} follows you. To stop that: dismiss {sheet.name}")


def stop(sheet: Sheet) -> None:
    if (leader := leader_of(sheet)) and not sheet.mask:
        _tell(leader, sheet, f"{sheet.name} stops following you.")
    _active().filter(sheet=sheet).delete()


def dismiss(leader: Sheet, sheet: Sheet) -> None:
    """They cannot follow again until they are invited."""
    if leader == sheet:
        raise Refusal("To stop following someone: unfollow")
    if sheet in followers_of(leader) and not leader.mask:
        messages.send([sheet.puppet], f"[Follow] {leader.name} dismisses you.")
    Follower.objects.update_or_create(sheet=sheet, leader=leader, defaults={"dismissed": True})


def invite(leader: Sheet, sheet: Sheet) -> None:
    if leader == sheet or sheet.npc:
        raise Refusal("Name another player.")
    if leader.mask:
        raise Refusal(f"That would give {leader.mask} away. First stop hiding: /cnpc/remove")
    if sheet.mask:
        raise Refusal(f"You cannot see {sheet.mask} well enough to lead them.")
    Follower.objects.filter(sheet=sheet, leader=leader, dismissed=True).delete()
    _tell(sheet, leader, f"{leader.name} offers to lead you. To go along: follow {leader.name}")


def _tell(sheet: Sheet, about: Sheet, news: str) -> None:
    messages.send(messages.connected(ignoring.listening([sheet], about)), f"[Follow] {news}")


def part(sheet: Sheet) -> None:
    """From leader and followers alike. `bring` takes up again those who come along."""
    _active().filter(Q(sheet=sheet) | Q(leader=sheet)).delete()


def setting_out(body: DefaultObject) -> list[Follower]:
    """Who would go after this body, were it to leave by an exit now."""
    rows = list(_active().filter(leader__body_id=body.id).select_related("sheet", "leader"))
    seen = _in_the_open(body.location) if rows else []
    return [row for row in rows if row.leader in seen and row.sheet in seen]


def bring(rows: list[Follower], way: DefaultObject) -> None:
    """Their leader has just gone that way."""
    for row in rows:
        sheet, leader = Sheet.objects.get(pk=row.sheet_id), row.leader
        body = existing(sheet.puppet)
        if body.location is not way.location:
            continue
        if _is_free(sheet) and _is_open(way, body) and ignoring.listening([leader], sheet):
            messages.send([body], f"[Follow] You go after {leader.name}.")
            way.at_traverse(body, way.destination)
        if body.location is way.destination:
            Follower.objects.get_or_create(sheet=sheet, leader=leader)
        else:
            messages.send([body], f"[Follow] You stay behind, and no longer follow {leader.name}.")


def _is_free(sheet: Sheet) -> bool:
    """Nobody is walked out of a fight or a Tactic, or about with no player."""
    return messages.is_online(sheet) and not (sheet.fighting or any(hooks.at_work(sheet)))


def _is_open(way: DefaultObject, body: DefaultObject) -> bool:
    """Whether they could have seen it, typed its name and gone through."""
    typable = all(way.access(body, lock, default=True) for lock in ("view", "call", "cmd"))
    return typable and bool(way.access(body, "traverse"))
