"""What an undo did to someone's sheet, in no more than the sheet itself would tell them."""

from collections.abc import Callable, Iterator

from maple_shade.rules import conditions, health, lasting
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import counted, listed

_MOST_TRAITS = 6
_HELD: tuple[Callable[[Character], list[str]], ...] = (
    lambda who: [conditions.described(held) for held in who.conditions],
    lambda who: [power.name for power in who.powers],
    lambda who: [lasting.shown_name(one.name, one.known_to) for one in who.lasting],
    lambda who: [item.name for item in who.gear],
)


def restored(undone: Character, now: Character) -> Iterator[str]:
    if (undone.wounds, undone.fate) != (now.wounds, now.fate):
        yield f"you are {health.state(now)}"
    if (undone.creature, undone.form) != (now.creature, now.form):
        yield f"you are a {now.creature}" + (f" in {now.form} form" if now.form else "")
    pools = [trait.name for trait in now.book.traits_of("pool")]
    for name in pools:
        if (undone.points(name), undone.rating(name)) != (now.points(name), now.rating(name)):
            yield f"{name} is {now.points(name)}/{now.rating(name)}"
    rated = sorted({*undone.ratings, *now.ratings} - {*pools})
    moved = [name for name in rated if undone.ratings.get(name) != now.ratings.get(name)]
    yield from (f"{name} is {now.rating(name)}" for name in moved[:_MOST_TRAITS])
    if more := moved[_MOST_TRAITS:]:
        yield f"{counted(len(more), 'more trait')} went back"
    if (undone.experience, undone.beats) != (now.experience, now.beats):
        yield f"you have {now.experience} experience and {counted(now.beats, 'Beat')}"
    for names in _HELD:
        if back := [name for name in names(now) if name not in names(undone)]:
            yield f"you have {listed(back)} again"
        if gone := [name for name in names(undone) if name not in names(now)]:
            yield f"you no longer have {listed(gone)}"
