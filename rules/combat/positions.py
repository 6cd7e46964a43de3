"""Range, cover and facing, and who has located whom.

In the steps here, `by` is the player who claims the change; a storyteller gives none.
"""

from collections.abc import Iterable, Iterator

from maple_shade.rules.combat.bout import Bout, Context, Outcome
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.state import CLOSE, FARTHEST, Cover, Fight, Way
from maple_shade.rules.names import fold, pick, whole_number
from maple_shade.rules.refusal import Refusal, refuse_if_any

_COVERS = {"none": Cover.NONE, "prone": Cover.PRONE, "cover": Cover.COVER}
_SYNONYMS = dict.fromkeys(("open", "off", "standing"), "none") | dict.fromkeys(
    ("half", "half cover", "full", "full cover", "behind cover", "wall"), "cover"
)


def set_range(
    fight: Fight, context: Context, one: int, other: int, typed: str, by: int | None = None
) -> Outcome:
    bout = _for_a_pair(fight, context, one, other, by)
    number = typed.lower().strip().removesuffix("s").removesuffix("yard").removesuffix("yd")
    yards = CLOSE if number == "close" else whole_number(number, "The yards", 0, FARTHEST)
    if yards > CLOSE:
        for holder, held in ((one, other), (other, one)):
            if bout.fighters[holder].holding == held:
                if by is not None:
                    raise Refusal(f"{bout.name(holder)} has hold of {bout.name(held)}.")
                bout.release(holder)
    bout.set_yards(one, other, yards)
    _tell_range(bout, one, other)
    return bout.outcome()


def set_behind(
    fight: Fight,
    context: Context,
    one: int,
    other: int,
    behind: bool = True,
    by: int | None = None,
) -> Outcome:
    """Put the first behind the second, or in front of them again."""
    bout = _for_a_pair(fight, context, one, other, by)
    if behind:
        get_behind(bout, one, other)
    else:
        face(bout, other, one)
    return bout.outcome()


def set_cover(
    fight: Fight, context: Context, fighter: int, typed: str, by: int | None = None
) -> Outcome:
    bout = Bout(fight, context)
    bout.require(fighter)
    if by is not None:
        refuse_if_any(not_located(bout, by, fighter))
    take_cover(bout, fighter, pick(_SYNONYMS.get(fold(typed), typed), _COVERS, "kind of cover"))
    return bout.outcome()


def conceal(fight: Fight, context: Context, fighter: int, seekers: Iterable[int]) -> Outcome:
    """From now on these others, and no more, have not located the fighter."""
    bout = Bout(fight, context)
    bout.require(fighter)
    bout.change(fighter, unlocated_by=tuple(seeker for seeker in seekers if seeker != fighter))
    return bout.outcome()


def locate(fight: Fight, context: Context, seeker: int, fighter: int) -> Outcome:
    bout = Bout(fight, context)
    bout.require(seeker, fighter)
    if bout.hidden_from(seeker, fighter):
        bout.change(fighter, unlocated_by=_less(bout.fighters[fighter].unlocated_by, seeker))
        bout.note(Note.LOCATED, seeker, fighter)
    return bout.outcome()


def not_located(bout: Bout, seeker: int, fighter: int) -> Iterator[str]:
    if bout.hidden_from(seeker, fighter):
        yield f"{bout.name(seeker)} has not located {bout.name(fighter)}, and may only flee them."


def take_cover(bout: Bout, fighter: int, cover: Cover) -> None:
    bout.change(fighter, cover=cover)
    if not bout.unlocated(fighter):
        bout.note(Note.COVER, fighter, text=cover)


def get_behind(bout: Bout, one: int, other: int) -> None:
    bout.change(other, behind=_less(bout.fighters[other].behind, one))
    bout.change(one, behind=(*_less(bout.fighters[one].behind, other), other))
    if not bout.unlocated(one) and not bout.unlocated(other):
        bout.note(Note.BEHIND, one, other)


def face(bout: Bout, one: int, other: int) -> None:
    bout.change(other, behind=_less(bout.fighters[other].behind, one))
    if not bout.unlocated(one) and not bout.unlocated(other):
        bout.note(Note.FACING, one, other)


def run(bout: Bout, runner: int, other: int | None, further: int) -> None:
    """Change the range to one other, or to everyone. A runner leaves any cover."""
    bout.change(runner, cover=Cover.NONE, behind=())
    if other is not None:
        _widen(bout, runner, other, further)
        if not bout.unlocated(runner):
            way = Way.AWAY if further > 0 else Way.TOWARD
            bout.note(Note.RAN, runner, other, text=way)
        _tell_range(bout, runner, other)
        return
    for gap in [gap for pair, gap in bout.gaps.items() if runner in pair]:
        _widen(bout, gap.one, gap.other, further)
    bout.change(runner, apart=min(FARTHEST, bout.fighters[runner].apart + further))
    if not bout.unlocated(runner):
        bout.note(Note.MOVED, runner, text=f"{Way.AWAY} everyone")


def _widen(bout: Bout, one: int, other: int, further: int) -> None:
    bout.set_yards(one, other, min(FARTHEST, max(CLOSE, bout.yards(one, other) + further)))


def _tell_range(bout: Bout, one: int, other: int) -> None:
    if (yards := bout.public_yards(one, other)) is not None:
        bout.note(Note.RANGE, one, other, yards)


def _for_a_pair(fight: Fight, context: Context, one: int, other: int, by: int | None) -> Bout:
    bout = Bout(fight, context)
    bout.require(one, other)
    if one == other:
        raise Refusal("Name two different fighters.")
    if by is not None:
        refuse_if_any([*not_located(bout, by, one), *not_located(bout, by, other)])
    return bout


def _less(fighters: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple(fighter for fighter in fighters if fighter != gone)
