"""Going straight to another player, or to and from the OOC lounge."""

from django.db.models import QuerySet
from evennia.objects.objects import DefaultObject

from maple_shade.rules.durations import MINUTE
from maple_shade.rules.refusal import Refusal
from maple_shade.world import fights, recording
from maple_shade.world.community import ignoring
from maple_shade.world.kernel import death, landmarks, lingering, messages
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Place, Sheet
from maple_shade.world.models.community import Invitation, Profile, real_now
from maple_shade.world.models.sheets import existing, thing

OPEN_FOR = 10 * MINUTE


def invitations(asked: Sheet) -> list[Invitation]:
    fresh = Invitation.objects.filter(asked=asked, made__gt=real_now() - OPEN_FOR)
    return [one for one in fresh.order_by("id") if one.asker.room is thing(one.room_id)]


def answers(invitation: Invitation) -> str:
    name = invitation.asker.name
    ways = [f"+join {name} to go there"] if invitation.will_host else []
    if invitation.will_go:
        ways.append(f"+summon {name} to bring them here")
    return ", ".join([*ways, f"or +meet/decline {name}"])


def propose(sheet: Sheet, other: Sheet, go: bool, host: bool) -> None:
    """Offer to go to them, to have them come, or both. If they have offered too, it happens."""
    _must_be_apart(sheet, other, sees_hidden=False)
    if sheet.mask:
        raise Refusal(f"That would give {sheet.mask} away. First stop hiding: /cnpc/remove")
    if not host:
        _must_be_free(sheet)
    go = go and not (sheet.fighting or sheet.is_dead)
    theirs = next((one for one in invitations(sheet) if one.asker == other), None)
    if theirs and ((go and theirs.will_host) or (host and theirs.will_go)):
        goes = go and theirs.will_host
        # In the same words for a fight as for a hiding place.
        if other.mask or (not goes and other.fighting):
            raise Refusal(f"{other.name} is busy just now.")
        _between(sheet, other).delete()
        if goes:
            _travel(sheet, existing(other.room), awaited_by=other)
        else:
            _travel(other, existing(sheet.room), awaited_by=sheet)
        return
    wish = "to meet" if go and host else "to join you" if go else "you to join them"
    messages.send(
        [sheet.puppet],
        f"[Meet] You ask {other.name}. The offer stands for {OPEN_FOR // MINUTE} minutes, "
        "while you stay in this room.",
    )
    if ignoring.listening([other], sheet):
        room = existing(sheet.room)
        terms = {"room_id": room.id, "will_go": go, "will_host": host, "made": real_now()}
        offer, _ = Invitation.objects.update_or_create(asker=sheet, asked=other, defaults=terms)
        messages.send([other.puppet], f"[Meet] {sheet.name} asks {wish}. Type {answers(offer)}.")


def decline(sheet: Sheet, asker: Sheet) -> None:
    if not any(one.asker == asker for one in invitations(sheet)):
        raise Refusal(f"{asker.name} has no offer to meet you. +meet lists them.")
    Invitation.objects.filter(asker=asker, asked=sheet).delete()
    messages.send([sheet.puppet, asker.puppet], f"[Meet] {sheet.name} declines {asker.name}.")


def withdraw(sheet: Sheet) -> None:
    Invitation.objects.filter(asker=sheet).delete()


def drop_in(storyteller: Sheet, other: Sheet) -> None:
    _must_be_apart(storyteller, other, sees_hidden=True)
    _must_be_free(storyteller)
    _travel(storyteller, existing(other.room))


def fetch(storyteller: Sheet, other: Sheet) -> None:
    _must_be_apart(storyteller, other, sees_hidden=True)
    if other.fighting:
        raise Refusal(f"{other.name} is in a fight, and must be out of it first. See help +combat.")
    messages.send([other.puppet], f"[Meet] {storyteller.name} summons you.")
    _travel(other, existing(storyteller.room), awaited_by=storyteller, carried=other.is_dead)


def go_ooc(sheet: Sheet) -> None:
    lounge = landmarks.ooc_lounge()
    if sheet.room is lounge:
        raise Refusal(f"You are in {lounge.key} already. To remark on something: ooc <text>")
    _must_be_free(sheet)
    if sheet.room and not Place.of(sheet.room).ooc:
        Profile.objects.update_or_create(sheet=sheet, defaults={"ic_room_id": sheet.room.id})
    _travel(sheet, lounge)


def go_ic(sheet: Sheet) -> None:
    if sheet.room and not Place.of(sheet.room).ooc:
        raise Refusal("You are in an IC room already. To leave for the lounge: +ooc")
    _must_be_free(sheet)
    left = thing(Profile.of(sheet).ic_room_id)
    _travel(sheet, left if left and not Place.of(left).ooc else landmarks.ic_start())


def _between(*pair: Sheet) -> QuerySet[Invitation]:
    return Invitation.objects.filter(asker__in=pair, asked__in=pair)


def _must_be_apart(sheet: Sheet, other: Sheet, sees_hidden: bool) -> None:
    if other == sheet:
        raise Refusal("Name someone other than yourself. +who lists those connected.")
    if other.npc and not sees_hidden:
        raise Refusal(f"{other.name} is an NPC.")
    if lingering.is_lingering(other):
        raise Refusal(f"{other.name}'s link is down. Ask again when they are back.")
    if not (other.room and (other.npc or messages.is_online(other))):
        raise Refusal(f"{other.name} is not connected.")
    if other.room is sheet.room and (sees_hidden or not other.mask):
        raise Refusal(f"{other.name} is here already.")


def _must_be_free(sheet: Sheet) -> None:
    death.refuse_going(Actor(existing(sheet.puppet), sheet))
    if sheet.fighting:
        fights.refuse_if_pinned(sheet)
        raise Refusal("You are in a fight. Get out of it first: +combat/leave")


def _travel(
    sheet: Sheet, room: DefaultObject, awaited_by: Sheet | None = None, carried: bool = False
) -> None:
    leaves, arrives = ("is carried away", "is carried in") if carried else ("leaves", "arrives")

    def move() -> None:
        body, source = existing(sheet.puppet), sheet.room
        seen_leaving = not body.is_hidden()
        # Quietly, since Evennia would tell each room the other's name. Not as a teleport, which
        # is a builder's and passes the gate that keeps the unapproved out of town.
        if not body.move_to(room, quiet=True, move_type=death.CARRIED if carried else "move"):
            # Whatever barred the way has told the traveller why.
            messages.send(
                [awaited_by.puppet] if awaited_by else [], f"[Meet] {sheet.name} cannot come."
            )
            return
        if seen_leaving:
            messages.send(Audience.everyone_in(source), f"[Move] {sheet.name} {leaves}.")
        if not body.is_hidden():
            others = Audience.everyone_in(room, but=body)
            messages.send(others, f"[Move] {sheet.name} {arrives}.")

    recording.after_commit(move)
