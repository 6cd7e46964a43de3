"""Factions, which storytellers make and fill. A secret one exists only for its members."""

from collections.abc import Iterable

from django.db.models import QuerySet

from maple_shade.rules.names import fold
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.names import unfit_name
from maple_shade.world import recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Allegiance, Faction, Sheet
from maple_shade.world.models.statements import Prepared

_joined = Prepared(
    lambda sheet_id: _present().filter(sheet_id=sheet_id).values_list("faction_id", flat=True)
)


def standing() -> QuerySet[Faction]:
    return Faction.objects.filter(disbanded=False).order_by("id")


def _present() -> QuerySet[Allegiance]:
    return Allegiance.objects.filter(left_at=None).order_by("id")


def joined_by(sheet: Sheet) -> list[Faction]:
    return [*filter(None, map(Faction.fetch, _joined(sheet.pk)))]


def known_to(actor: Actor) -> list[Faction]:
    own, sees_all = joined_by(actor.sheet), actor.is_storyteller
    known = (one for one in standing() if sees_all or not one.secret or one in own)
    return sorted(known, key=lambda faction: faction.folded)


def roll_of(faction: Faction) -> list[Allegiance]:
    return list(_present().filter(faction=faction).select_related("sheet"))


def members(faction: Faction) -> list[Sheet]:
    return [allegiance.sheet for allegiance in roll_of(faction)]


def _tell(faction: Faction, line: str, also: Iterable[Sheet] = ()) -> None:
    """The members, now or at login, and whoever is acting."""
    typist = sheets.by_ids(filter(None, [recording.current().sheet_id]))
    messages.tell([*members(faction), *also, *typist], f"[Faction] {line}")


def _must_be_free(name: str, but_for: Faction | None = None) -> None:
    refuse_if_any(unfit_name(name))
    if standing().filter(folded=fold(name)).first() not in (None, but_for):
        raise Refusal(f"There is a faction called {name} already.")


def create(name: str, secret: bool) -> None:
    _must_be_free(name)
    faction = Faction(name=name, folded=fold(name), secret=secret)
    faction.save()
    _tell(faction, f"{_openness(faction)} Next: +faction/add {name}=<names>")


def _openness(faction: Faction) -> str:
    if faction.secret:
        return f"{faction.name} is secret: only its members and the storytellers know of it."
    return f"{faction.name} is open: anyone can see it and who is in it."


def set_secret(faction: Faction, secret: bool) -> None:
    if faction.secret == secret:
        raise Refusal(f"{faction.name} is {'secret' if secret else 'open'} already.")
    faction.change(secret=secret)
    _tell(faction, _openness(faction))


def rename(faction: Faction, name: str) -> None:
    _must_be_free(name, but_for=faction)
    line = f"{faction.name} is now called {name}."
    faction.change(name=name, folded=fold(name))
    _tell(faction, line)


def admit(faction: Faction, newcomers: list[Sheet]) -> None:
    present = members(faction)
    refuse_if_any(
        f"{one.name} is in {faction.name} already." for one in newcomers if one in present
    )
    for sheet in newcomers:
        Allegiance(faction=faction, sheet=sheet, joined_at=recording.now()).save()
    names, kind = listed(one.name for one in newcomers), "secret " if faction.secret else ""
    _tell(faction, f"The {kind}faction {faction.name} takes in {names}. See +faction and +chat.")


def dismiss(faction: Faction, leaving: list[Sheet]) -> None:
    present = {allegiance.sheet: allegiance for allegiance in roll_of(faction)}
    refuse_if_any(f"{one.name} is not in {faction.name}." for one in leaving if one not in present)
    for sheet in leaving:
        present[sheet].change(left_at=recording.now())
    names = listed(sheet.name for sheet in leaving)
    _tell(faction, f"{names} {'leave' if leaving[1:] else 'leaves'} {faction.name}.", also=leaving)


def disband(faction: Faction) -> None:
    """Its board and channel are kept, so that an undo brings them back."""
    _tell(faction, f"{faction.name} is disbanded.")
    for allegiance in roll_of(faction):
        allegiance.change(left_at=recording.now())
    faction.change(disbanded=True)


def leave_all(sheet: Sheet) -> None:
    for allegiance in _present().filter(sheet=sheet):
        allegiance.change(left_at=recording.now())
