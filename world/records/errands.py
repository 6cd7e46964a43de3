"""What waits for a storyteller. Each subject adds its own to `hooks.waiting`."""

from collections.abc import Iterator, Sequence
from itertools import chain

from maple_shade.rules import conditions
from maple_shade.rules.character import Fate
from maple_shade.wording.records.queries import ic_words
from maple_shade.wording.records.waiting import Errand
from maple_shade.world import house_rules
from maple_shade.world.kernel import hooks
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Notice, Sheet

_RULINGS = "Rulings"
_MOST_NOTICES = 20


def register() -> None:
    hooks.waiting.add(_the_dying)
    hooks.waiting.add(_conditions)
    hooks.waiting.add(_notices)


def errands_of(reader: Actor) -> dict[str, Sequence[Errand]]:
    """By group. Rulings come first, since someone's play has stopped for each."""
    reader.must_be(Role.STORYTELLER, "see what is waiting for the staff")
    groups: dict[str, list[Errand]] = {_RULINGS: []}
    for errand in chain(*hooks.waiting(reader)):
        groups.setdefault(errand.group, []).append(errand)
    return {group: errands for group, errands in groups.items() if errands}


def _the_dying(reader: Actor) -> Iterator[Errand]:
    down = Sheet.objects.filter(retired=False, fate__in=[Fate.DYING, Fate.TORPOR])
    for sheet in down.order_by("npc", "folded"):
        state = f"{sheet.fate}, but stabilized" if sheet.stabilized else sheet.fate
        rulings = f"+health/revive {sheet.name} or +health/dead {sheet.name}"
        yield Errand(_RULINGS, f"{sheet.name} is {state}.", rulings)


def _conditions(reader: Actor) -> Iterator[Errand]:
    told = {name for name, row in house_rules.book().conditions.items() if row.tells_storytellers}
    affected = Sheet.objects.filter(retired=False).exclude(conditions=[]).exclude(fate=Fate.DEAD)
    for sheet in affected.order_by("folded"):
        for held in sheet.character.conditions:
            if held.name in told:
                text = f"{sheet.name} is {conditions.described(held)}."
                yield Errand(_RULINGS, text, f"+condition {sheet.name}")


def _notices(reader: Actor) -> Iterator[Errand]:
    """The first storyteller to log in is told these, and then they are gone."""
    for notice in reversed(Notice.objects.filter(sheet=None).order_by("-id")[:_MOST_NOTICES]):
        yield Errand("While no storyteller was on", f"{notice.text} ({ic_words(notice.moment)})")
