"""One action is one transaction, with its journal entry."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from evennia.utils import logger

from maple_shade.world import clock, messages
from maple_shade.world.models import Change, Entry, statements
from maple_shade.world.recording import Recording, Touched, under_way


@contextmanager
def action(recording: Recording) -> Iterator[Recording]:
    """If the body raises, nothing is stored and nobody is told anything."""
    token = under_way.set(recording)
    try:
        with transaction.atomic():
            yield recording
            _journal(recording)
    finally:
        under_way.reset(token)
    for work in (*recording.afterwards, *recording.postscripts):
        try:
            work()
        except Exception:
            logger.log_trace(f"After committing: {recording.line}")


def _journal(recording: Recording) -> None:
    for row in recording.appended:
        statements.insert(row)
    changes = list(filter(None, map(_change, recording.touched.values())))
    if not (changes or recording.final or recording.claims or recording.undoes):
        return
    entry = Entry(
        moment=recording.now,
        by=f"{recording.driver} as {recording.by}" if recording.driver else recording.by,
        sheet_id=recording.sheet_id,
        room_id=recording.room.id if recording.room else None,
        line=recording.line,
        claims=list(dict.fromkeys(recording.claims)),
        final=recording.final,
        undoes=recording.undoes,
        continues=recording.continues,
    )
    statements.insert(entry)
    for change in changes:
        change.entry_id = entry.pk
        statements.insert(change)
    clock.mark(recording.now)
    if entry.claims and not recording.driver:
        others = messages.storytellers_in(recording.room)
        messages.send(
            [body for body in others if body.key != recording.by],
            f"[Claim] {entry.by}: {'; '.join(entry.claims)}. To overrule it: +undo {entry.pk}",
        )


def _change(touched: Touched) -> Change | None:
    before, after = touched.before, touched.after
    if before is not None and after is not None:
        changed = [name for name in after if after[name] != before[name]]
        before, after = ({name: values[name] for name in changed} for values in (before, after))
    if not (before or after):
        return None
    return Change(
        table=touched.table,
        row_id=touched.row_id,
        sheet_id=touched.sheet_id,
        before=before,
        after=after,
    )
