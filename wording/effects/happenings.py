"""What results and powers have just done."""

from maple_shade.rules import lasting
from maple_shade.rules.combat.events import WoreOff, Wounded
from maple_shade.rules.phrases import listed
from maple_shade.rules.resulting import Affected, Afflicted, Healed, PoolMoved, Relieved, Settled
from maple_shade.wording.effects.bearing import phrases_of, time_left


def settled_words(event: Settled | WoreOff | Wounded, name: str, storyteller: bool = False) -> str:
    """`name` is that of whom it happened to."""
    match event:
        case Healed(_, levels, state):
            healed = listed(f"{count} {harm}" for harm, count in levels)
            return f"{name} heals {healed}, and is {state}." if levels else f"{name} heals nothing."
        case PoolMoved(_, pool, gained, points, left, paid):
            verb = "pays" if paid else "gains" if gained else "loses"
            return f"{name} {verb} {points or 'no'} {pool}, and has {left}."
        case Wounded(_, harm, taken, halved):
            how = ", being halved after soak" if halved else ""
            return f"To {name} that is {taken} {harm}{how}. Other players are not told so."
        case Afflicted(_, condition):
            return f"{name} is {condition}."
        case Relieved(_, condition, had_it):
            return f"{name} is {'no longer' if had_it else 'not'} {condition}."
        case Affected(_, one, now):
            source = lasting.shown_name(one.name, one.known_to, storyteller)
            return f"{name} is under {source}: {phrases_of(one.effects)} ({time_left(one, now)})."
    source = lasting.shown_name(event.lasting.name, event.lasting.known_to, storyteller)
    return f"{name} is no longer under {source}."
