"""Searching the rolls that one may see."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Exists, OuterRef, Q

from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.records.queries import RecordQuery, StoredRollKind, both_times
from maple_shade.wording.rolls.lines import Shown
from maple_shade.world import rolls
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Change, Entry, StoredRoll
from maple_shade.world.models.statements import Prepared
from maple_shade.world.records import finding
from maple_shade.world.records.entries import entries_of_rolls, entry_of_roll
from maple_shade.world.records.finding import Findings
from maple_shade.world.records.sifting import Route, Timeline, Trail, sift, trail, unindexed
from maple_shade.world.records.values import Namer


def _of_its_entry(column: str) -> Prepared[int]:
    """For the first roll from an id on."""
    changes = Change.objects.filter(table=StoredRoll.table()).order_by("row_id", "entry_id")
    return Prepared(lambda n: changes.filter(row_id__gte=n).values_list(column, flat=True)[:1])


_TIMELINE = Timeline(StoredRoll, real=_of_its_entry("entry__made"))
_THROW = Q(table=StoredRoll.table(), before__isnull=True)
_entry_from = _of_its_entry("entry_id")


def _ending(*verdicts: Verdict) -> Q:
    return Q(data__throw__verdict__in=[verdict.value for verdict in verdicts])


_KINDS = {
    StoredRollKind.SUCCESS: _ending(Verdict.SUCCESS, Verdict.EXCEPTIONAL),
    StoredRollKind.FAILURE: _ending(Verdict.FAILURE, Verdict.BOTCH, Verdict.DRAMATIC_FAILURE),
    StoredRollKind.BOTCH: _ending(Verdict.BOTCH, Verdict.DRAMATIC_FAILURE),
    StoredRollKind.PUBLIC: Q(private=False, secret=False),
    StoredRollKind.PRIVATE: Q(private=True, secret=False),
    StoredRollKind.SECRET: Q(secret=True),
    StoredRollKind.VOID: Q(void=True),
}
_INDEXED = (StoredRollKind.PRIVATE, StoredRollKind.SECRET, StoredRollKind.VOID)


@dataclass(frozen=True, slots=True)
class PastRoll:
    shown: Shown
    when: str
    entry: Entry | None
    """For a storyteller alone: its author may be in hiding, and its number counts secret deeds."""


def past_roll(reader: Actor, stored: StoredRoll) -> PastRoll:
    return _past(reader, [stored])[0]


def _past(reader: Actor, found: list[StoredRoll]) -> list[PastRoll]:
    entries, storyteller = entries_of_rolls(one.pk for one in found), reader.is_storyteller
    return [
        PastRoll(
            rolls.as_known_to(reader.sheet, storyteller, stored),
            both_times(int(entries[stored.pk].made.timestamp()), stored.moment),
            entries[stored.pk] if storyteller else None,
        )
        for stored in found
    ]


def _typed_in(theirs: Q) -> Trail:
    """The rolls that were made in these entries."""

    def highest(within: range, count: int) -> list[int]:
        entries = Entry.objects.filter(theirs, id__gte=_entry_from.first(within.start) or 0)
        if last := _entry_from.first(within.stop):
            entries = entries.filter(id__lte=last)
        bounded = _THROW & Q(row_id__gte=within.start, row_id__lt=within.stop)
        made = Change.objects.filter(unindexed(bounded))
        throwing = entries.filter(unindexed(Q(Exists(made.filter(entry=OuterRef("pk"))))))
        latest = list(throwing.order_by("-id").values_list("id", flat=True)[:count])
        return list(made.filter(entry__in=latest).values_list("row_id", flat=True))

    return highest


def _made_in(theirs: Q) -> Q:
    entry = Entry.objects.filter(unindexed(theirs), pk=OuterRef("entry_id"))
    return Q(Exists(Change.objects.filter(_THROW, Exists(entry), row_id=OuterRef("pk"))))


def find_rolls(
    reader: Actor,
    query: RecordQuery[StoredRollKind],
    size: int,
    before: StoredRoll | None = None,
    *,
    with_secret: bool = True,
) -> Findings[PastRoll]:
    """Every route holds only what the reader may see, so where a page stops tells them nothing."""
    storyteller = reader.is_storyteller
    seen = rolls.seen_by(reader) & (Q() if with_secret else Q(secret=False))
    visible = StoredRoll.objects.filter(unindexed(seen)) if seen else StoredRoll.objects.all()
    wanted, routes = seen, list[Route]()

    def any_of(*indexed: Q) -> None:
        nonlocal wanted
        wanted &= reduce(or_, indexed)
        routes.append([trail(visible.filter(one)) for one in indexed])

    named = finding.character_named(reader, query.character) if query.character else None
    own = named is not None and named.sheet == reader.sheet
    author, ways = finding.author_named(reader, query.author) if query.author else ("", [])
    room_id = finding.room_number(reader, query.room) if query.room else None
    if query.is_local:
        rooms = filter(None, {reader.room}.union(*rolls.rooms_followed(reader.sheet)))
        any_of(Q(sheet=reader.sheet), *(Q(room_id=room.id) for room in rooms))
    elif not (storyteller or named or query.room):
        raise Refusal("Only a storyteller can search every room. For your own rolls: +rolls me")
    if named:
        # A mask and its owner's name each find only what was rolled under them.
        any_of(Q(sheet=named.sheet) & (Q() if own or storyteller else Q(masked=named.masked)))
    if query.room:
        any_of(Q(room_id=room_id))
    if ways:
        wanted &= _made_in(reduce(or_, ways))
        routes.append([_typed_in(way) for way in ways])
    if query.kind in _INDEXED and storyteller:
        any_of(_KINDS[query.kind])
    elif query.kind:
        wanted &= _KINDS[query.kind]
    if query.words:
        # What an onlooker is shown of a roll may be a cover for what is stored.
        if not (own or storyteller):
            raise Refusal("You can search only your own rolls by words: +rolls me with <words>")
        texts = ("data__plan__title", "data__plan__purpose", "aimed_at")
        wanted &= reduce(or_, (Q((f"{text}__icontains", query.words)) for text in texts))
    within = _TIMELINE.ids_in(query.period, before.pk if before else None)
    sifted = sift(StoredRoll, routes, wanted, within, size)
    last = sifted.stopped_at
    reached = entry_of_roll(last) if last and sifted.gave_up else None
    return Findings(
        _past(reader, sifted.rows),
        query.described(named.name if named else "", author, Namer().room(room_id)),
        last.label.removeprefix("#") if last else "",
        int(reached.made.timestamp()) if reached else None,
    )
