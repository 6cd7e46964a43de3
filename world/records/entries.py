"""Searching the journal, and telling its entries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from django.apps import apps
from django.db.models import Exists, OuterRef, Q

from maple_shade.rules.chargen import CHOICES
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.kernel.changes import differences, outline
from maple_shade.wording.records.entries import ToldEntry
from maple_shade.wording.records.queries import EntryKind, RecordQuery
from maple_shade.world import rolls
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Change, Entry, Fight, Journaled, LedgerLine, Sheet, StoredRoll
from maple_shade.world.models.journal import CLAIMING, NOT_OF_A_ROLL
from maple_shade.world.records import finding
from maple_shade.world.records.finding import Findings
from maple_shade.world.records.sifting import Route, Timeline, first_from, sift, trail, unindexed
from maple_shade.world.records.values import Namer

_MOST_CHANGES_LISTED = 4
_TIMELINE = Timeline(Entry, real=first_from(Entry, "made"))


@dataclass(frozen=True, slots=True)
class _Changing:
    """The changes that make an entry one of a kind."""

    tables: Sequence[str] = ()
    of_a_sheet: Sequence[str] = ()
    """Any of these fields."""

    @property
    def condition(self) -> Q:
        fields = Q(table=Sheet.table(), after__has_any_keys=self.of_a_sheet)
        return Q(table__in=self.tables) | (fields if self.of_a_sheet else Q())

    @property
    def every_table(self) -> list[str]:
        return [*self.tables, Sheet.table()] if self.of_a_sheet else [*self.tables]

    def covers(self, change: Change) -> bool:
        touched = change.table == Sheet.table() and {*self.of_a_sheet} & {*(change.after or ())}
        return bool(touched) or change.table in self.tables


_CHANGING = {
    EntryKind.SHEET: _Changing(["sheet", "writtenbackground"]),
    EntryKind.TRAITS: _Changing(of_a_sheet=[*CHOICES]),
    EntryKind.HEALTH: _Changing(of_a_sheet=["wounds", "fate", "stabilized", "staked"]),
    EntryKind.POOLS: _Changing(of_a_sheet=["spent"]),
    EntryKind.EFFECTS: _Changing(of_a_sheet=["conditions", "powers", "lasting"]),
    EntryKind.MONEY: _Changing(["ledgerline"]),
    EntryKind.GEAR: _Changing(of_a_sheet=["gear"]),
    EntryKind.EXPERIENCE: _Changing(["experienceline", "purchase"]),
    EntryKind.APPROVAL: _Changing(of_a_sheet=["submitted", "approved", "retired"]),
    EntryKind.ROLLS: _Changing(["storedroll"]),
    EntryKind.FIGHTS: _Changing(["fight", "challenge", "ambush", "placeholder"]),
    EntryKind.TACTICS: _Changing(
        ["cell", "membership", "hunt", "lore", "entity", "attempt", "ward"]
    ),
    EntryKind.FACTIONS: _Changing(["faction", "allegiance"]),
    EntryKind.SECRETS: _Changing(["secret", "clue", "knowledge"]),
}
_MARKED = {EntryKind.CLAIMS: CLAIMING, EntryKind.UNDONE: Q(undone=True)}


def _having(change: Q) -> Q:
    return Q(Exists(Change.objects.filter(unindexed(change), entry=OuterRef("pk"))))


@dataclass(slots=True)
class _EntrySearch:
    wanted: Q = field(default_factory=Q)
    routes: list[Route] = field(default_factory=list)

    def any_of(self, *indexed: Q) -> None:
        self.wanted &= reduce(or_, indexed)
        self.routes.append([trail(Entry.objects.filter(one)) for one in indexed])

    def changing(self, change: Q, indexed: Iterable[Q]) -> None:
        self.wanted &= _having(change)
        self.routes.append([trail(Change.objects.filter(one), "entry_id") for one in indexed])

    def about(self, sheet: Sheet) -> None:
        """What was done by them, or to them."""
        theirs = Q(sheet_id=sheet.pk)
        done, undergone = Entry.objects.filter(theirs), Change.objects.filter(theirs)
        self.wanted &= theirs | _having(theirs)
        self.routes.append([trail(done), trail(undergone, "entry_id")])

    def of_kind(self, kind: _Changing, about: Sheet | None) -> None:
        """A fight is nobody's, and so counts for whoever had a part in that step of it."""
        whose = [Q(sheet_id=about.pk), Q(sheet_id=None)] if about else [Q()]
        change = kind.condition & reduce(or_, whose)
        if StoredRoll.table() in kind.tables:
            # They are most of the journal, and have no index of their own.
            self.wanted &= _having(change)
        else:
            tables = (Q(table=table) & NOT_OF_A_ROLL for table in kind.every_table)
            self.changing(change, [table & one for table in tables for one in whose])


def find_entries(
    reader: Actor,
    query: RecordQuery[EntryKind],
    size: int,
    before: int | None = None,
    record: tuple[str, int] | None = None,
) -> Findings[ToldEntry]:
    """With `record`, a table's name and a row's id, only the entries that changed that row."""
    reader.must_be(Role.STORYTELLER, "read the journal")
    search, namer = _EntrySearch(), Namer()
    about = finding.character_named(reader, query.character).sheet if query.character else None
    author, ways = finding.author_named(reader, query.author) if query.author else ("", [])
    room = "here" if query.is_local else query.room
    room_id = finding.room_number(reader, room) if room else None
    kind = _CHANGING.get(query.kind) if query.kind else None
    if about:
        search.about(about)
    if ways:
        search.any_of(*ways)
    if room:
        search.any_of(Q(room_id=room_id))
    if kind:
        search.of_kind(kind, about)
    elif query.kind:
        search.any_of(_MARKED[query.kind])
    if record:
        if not _may_read(reader, _journaled(record[0])):
            raise Refusal("Only an admin can read those records.")
        row = Q(table=record[0], row_id=record[1])
        search.changing(row, [row])
    if query.words:
        search.wanted &= Q(line__icontains=query.words) | Q(by__icontains=query.words)
    within = _TIMELINE.ids_in(query.period, before)
    sifted = sift(Entry, search.routes, search.wanted, within, size)
    last, place = sifted.stopped_at, namer.room(room_id) if query.room else ""
    described = [
        f"about {namer.name(_journaled(record[0]), record[1])}" if record else "",
        query.described(about.name if about else "", author, place),
    ]
    return Findings(
        _EntryTeller(reader, namer, _MOST_CHANGES_LISTED, about, kind).told(sifted.rows),
        ", ".join(filter(None, described)),
        str(last.pk) if last else "",
        int(last.made.timestamp()) if last and sifted.gave_up else None,
    )


def _journaled(table: str) -> type[Journaled]:
    for model in apps.get_app_config("maple_shade").get_models():
        if issubclass(model, Journaled) and model.table() == table:
            return model
    raise Refusal(f"The journal follows no table {quoted(table)}.")


def _may_read(reader: Actor, model: type[Journaled]) -> bool:
    return getattr(model, "storytellers_read", False) or reader.holds(Role.ADMIN)


def told_whole(reader: Actor, entry: Entry) -> ToldEntry:
    reader.must_be(Role.STORYTELLER, "read the journal")
    return _EntryTeller(reader, Namer()).told([entry])[0]


def entries_of_rolls(roll_ids: Iterable[int]) -> dict[int, Entry]:
    """The entry in which each was made."""
    changes = Change.objects.filter(table=StoredRoll.table(), row_id__in=list(roll_ids))
    latest_first = sorted(changes.select_related("entry"), key=lambda change: -change.pk)
    return {change.row_id: change.entry for change in latest_first}


def entry_of_roll(stored: StoredRoll) -> Entry:
    return entries_of_rolls([stored.pk])[stored.pk]


@dataclass(frozen=True, slots=True)
class _EntryTeller:
    reader: Actor
    namer: Namer
    most: int | None = None
    about: Sheet | None = None
    kind: _Changing | None = None

    def told(self, entries: Sequence[Entry]) -> list[ToldEntry]:
        made = defaultdict(list)
        # A ledger line says nothing that the change of balance does not.
        found = Change.objects.filter(entry__in=entries).exclude(table=LedgerLine.table())
        for change in sorted(found, key=lambda change: change.pk):
            made[change.entry_id].append(change)
        bearing = {entry: self._bearing(entry, made[entry.pk]) for entry in entries}
        listed = [change for changes in bearing.values() for change in changes[: self.most]]
        thrown = StoredRoll.objects.in_bulk([one.row_id for one in listed if _is_a_throw(one)])
        return [self._entry(entry, changes, thrown) for entry, changes in bearing.items()]

    def _bearing(self, entry: Entry, changes: list[Change]) -> list[Change]:
        """What was asked about comes first and rolls last, since a list shows only a few."""
        about, kind = self.about, self.kind
        if about and entry.sheet_id != about.pk:
            changes = [one for one in changes if one.sheet_id in (about.pk, None)]
        return sorted(changes, key=lambda one: (not (kind and kind.covers(one)), _is_a_throw(one)))

    def _entry(
        self, entry: Entry, changes: list[Change], thrown: dict[int, StoredRoll]
    ) -> ToldEntry:
        listed = changes[: self.most]
        return ToldEntry(
            entry.pk,
            entry.by,
            entry.line,
            int(entry.made.timestamp()),
            entry.moment,
            entry.room_id,
            self.namer.room(entry.room_id),
            entry.undone,
            entry.claims,
            [self._words(one) for one in listed if not _is_a_throw(one)],
            len(changes) - len(listed),
            [
                rolls.as_known_to(None, True, thrown[one.row_id])
                for one in listed
                if _is_a_throw(one)
            ],
        )

    def _words(self, change: Change) -> str:
        model = apps.get_model("maple_shade", change.table)
        noun = str(model._meta.verbose_name)
        if not _may_read(self.reader, model):
            return f"{_fate(change) or 'changed'}: {noun}"
        if model in (Sheet, StoredRoll):
            noun = self.namer.name(model, change.row_id)
        elif change.sheet_id:
            noun += f" of {self.namer.name(Sheet, change.sheet_id)}"
        if fate := _fate(change):
            if self.most or model in (Sheet, Fight):
                return f"{fate}: {noun}"
            values = self.namer.readable(model, change.before or change.after or {})
            details = outline({k: v for k, v in values.items() if k not in ("id", "sheet_id")})
            return f"{fate}: {noun} ({details})" if details else f"{fate}: {noun}"
        if model is Fight:
            return "the fight moves on"
        ends = (self.namer.readable(model, end or {}) for end in (change.before, change.after))
        return f"{noun}: {', '.join(differences(*ends))}"


def _is_a_throw(change: Change) -> bool:
    return change.table == StoredRoll.table() and change.before is None


def _fate(change: Change) -> str:
    return "new" if change.before is None else "ended" if change.after is None else ""
