"""What follows when someone comes, goes or is deleted."""

from maple_shade.world import bodies, messages, recording, schedule
from maple_shade.world.models import Sheet
from maple_shade.world.recording import Thing


def logged_in(body: Thing) -> None:
    with schedule.acting(body, "logs in") as actor:
        actor.sheet.change(seen_at=None)
    # Apart, so that what fell due just now is among them.
    messages.deliver_notices(actor.sheet)


def logged_out(body: Thing, room: Thing) -> None:
    with schedule.acting(body, "logs out") as actor:
        recording.current().room = room
        actor.sheet.change(seen_at=recording.now())


def barred(body: Thing, destination: Thing) -> str:
    """Why they cannot go there, if they cannot."""
    return ""


def moved(body: Thing, source: Thing) -> None:
    pass


def retire(sheet: Sheet) -> None:
    sheet.change(retired=True, home_id=sheet.room.id if sheet.room else sheet.home_id)
    recording.after_commit(bodies.reconcile)


def body_deleted(body: Thing) -> None:
    with schedule.acting(body, "is deleted") as actor:
        recording.current().final = True
        retire(actor.sheet)


def room_deleted(room: Thing) -> None:
    pass
