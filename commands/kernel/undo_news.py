"""Telling each whom an undo affects what it took back, and nothing that was kept from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.apps import apps

from maple_shade.rules.character import Character
from maple_shade.rules.money import dollars
from maple_shade.rules.phrases import listed, quoted
from maple_shade.wording.kernel.undoing import restored
from maple_shade.world import fights
from maple_shade.world.kernel import journal, messages, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import (
    Allegiance,
    Attempt,
    Cell,
    Change,
    Entry,
    Faction,
    Fight,
    Hunt,
    Knowledge,
    Lore,
    Membership,
    Sheet,
    Ward,
)

_LONGEST_LINE = 60
_OF_A_CELL = {
    Cell.table(): "a change to {}",
    Membership.table(): "a change among the members of {}",
    Hunt.table(): "a step in the hunt of {}",
    Lore.table(): "a step in the research of {}",
    Ward.table(): "a change to a ward of {}",
}

type News = Iterator[tuple[int, str]]
"""Each is a sheet's id, and something undone that they may know of."""


@dataclass(frozen=True, slots=True)
class Stood:
    """A sheet as it was until the undo."""

    who: Character
    balance: int


def secrets_at_stake(entry: Entry) -> list[tuple[int, str]]:
    """Asked before the undo. Whoever has not read a secret yet need never know of it."""
    learnt = Change.objects.filter(entry__in=journal.step_of(entry), table=Knowledge.table())
    read = Knowledge.objects.filter(pk__in=learnt.values("row_id"), read=True)
    return [(one.sheet_id, f"your learning of {quoted(one.secret.title)}") for one in read]


def before(entry: Entry) -> dict[int, Stood]:
    changes = Change.objects.filter(entry__in=journal.step_of(entry), table=Sheet.table())
    changed = sheets.by_ids(changes.values_list("row_id", flat=True))
    return {sheet.pk: Stood(sheet.character, sheet.balance) for sheet in changed if not sheet.npc}


def tell(
    actor: Actor,
    entries: Sequence[Entry],
    stood: dict[int, Stood],
    secrets: Iterable[tuple[int, str]],
) -> None:
    notice = f"[Undo] {actor.sheet.shown_name} has undone"
    changes = list(Change.objects.filter(entry__in=entries).order_by("id"))
    undone = defaultdict[int, list[str]](list)
    shared = (news for one in changes for news in (*_shared(one), *_of_a_faction(one)))
    for key, what in (*_typed(entries), *secrets, *shared):
        undone[key].append(what)
    for sheet in sheets.by_ids(dict.fromkeys([*undone, *stood])):
        now = [*_restored(stood[sheet.pk], sheet)] if sheet.pk in stood else []
        what = listed(dict.fromkeys(undone[sheet.pk])) or ("a change to your sheet" if now else "")
        if what and not sheet.npc and sheet != actor.sheet:
            messages.tell(sheet, f"{notice} {what}." + (f" Now {'; '.join(now)}." if now else ""))
    for body, labels in journal.rolls_seen(changes).items():
        if body is not actor.body:
            rolls = f"{'roll' if len(labels) == 1 else 'rolls'} {listed(labels)}"
            messages.send(Audience.again([body]), f"{notice} {rolls}, now void.")


def _typed(entries: Sequence[Entry]) -> News:
    """A line can hold a secret, so only its typist is told it."""
    for entry in entries:
        if entry.sheet_id:
            cut = "..." if len(entry.line) > _LONGEST_LINE else ""
            yield entry.sheet_id, f'your "{entry.line[:_LONGEST_LINE]}{cut}"'


def _restored(stood: Stood, sheet: Sheet) -> Iterator[str]:
    yield from restored(stood.who, sheet.character)
    if stood.balance != sheet.balance:
        yield f"you have {dollars(sheet.balance)}"


def _shared(change: Change) -> News:
    """What several have a part in: a fight, a Tactic or a cell."""
    if change.table not in (Fight.table(), Attempt.table(), *_OF_A_CELL):
        return
    model = apps.get_model("maple_shade", change.table)
    row, made = model.fetch(change.row_id), change.before is None
    if made or row is None:
        row = model(**change.after) if made else None
    if isinstance(row, Fight):
        yield from _of_a_fight(row, change)
    elif isinstance(row, Attempt):
        gone = [part["id"] for part in (change.after or {}).get("parts", ())]
        step = "the opening" if made else "the end" if change.after is None else "the last step"
        yield from ((key, f"{step} of the {row.tactic}") for key in {*row.actor_ids, *gone})
    elif row and (cell := row if isinstance(row, Cell) else Cell.fetch(row.cell_id)):
        members = Membership.objects.filter(cell_id=cell.pk, left_at=None)
        keys = {*members.values_list("sheet_id", flat=True), change.sheet_id}
        yield from ((key, _OF_A_CELL[change.table].format(cell.name)) for key in keys if key)


def _of_a_faction(change: Change) -> News:
    if change.table == Allegiance.table():
        stay = Allegiance.fetch(change.row_id) or Allegiance(**change.after or {})
        faction, what = Faction.fetch(stay.faction_id), "a change among the members of"
    elif change.table == Faction.table():
        faction, what = Faction.fetch(change.row_id), "a change to"
    else:
        return
    if faction:
        members = faction.allegiances.filter(left_at=None).values_list("sheet_id", flat=True)
        yield from ((key, f"{what} {faction.name}") for key in {*members, change.sheet_id} if key)


def _of_a_fight(fight: Fight, change: Change) -> News:
    after, round_ = change.after or {}, fights.state_of(fight).round
    # Before initiative, an ambush is still a secret.
    if not (round_ or fight.free_turns or after.get("state", {}).get("round")):
        return
    stage = f"in round {round_}" if round_ else "before initiative"
    if change.before is None:
        what = "the start of the fight"
    else:
        what = f"the {'last step' if after else 'end'} of the fight, which is back {stage}"
    yield from ((key, what) for key in {*fight.fighter_ids, *after.get("fighter_ids", ())})
