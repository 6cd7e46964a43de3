"""What players and storytellers are told of blood, feeding and frenzy."""

from collections.abc import Iterator

from maple_shade.rules.blood import boosting, feeding
from maple_shade.rules.blood.frenzy import Provocation
from maple_shade.rules.character import Character
from maple_shade.rules.durations import DAY
from maple_shade.rules.odds import Odds
from maple_shade.rules.phrases import counted, listed
from maple_shade.wording.kernel.sheets import pool_words
from maple_shade.wording.kernel.time import Timer


def boosted(who: Character, trait: str, points: int) -> str:
    pool = who.kind.boost.pool
    return (
        f"[Blood] {who.name} spends {points} {pool} to raise {trait} to "
        f"{boosting.boosted_to(who, trait)} for the scene. That leaves {pool_words(who, pool)}."
    )


def risen(before: Character, after: Character) -> str:
    pool = after.kind.feeding.pool
    paid = before.points(pool) - after.points(pool)
    cost = f"costs you {counted(paid, 'point')}" if paid else "finds you starving"
    return f"[Blood] A new night {cost}: {pool_words(after, pool)}. To hunt: +feed"


def fed(before: Character, after: Character, how: str) -> str:
    pool = after.kind.feeding.pool
    gained = after.points(pool) - before.points(pool)
    took = f"gains {counted(gained, 'point')}" if gained else "can hold no more"
    return f"[Blood] {after.name} {how}, and {took}: {pool_words(after, pool)}."


def hunt_failed(who: Character, botched: bool, now: int) -> str:
    what = "hunts, and it goes badly. The storytellers are told" if botched else "finds no prey"
    limit = feeding.hunts(who)
    again = "" if limit.left(who, now) > 0 else f" The next hunt can be {limit.next_use(who, now)}."
    return f"[Blood] {who.name} {what}.{again}"


def likely_gain(who: Character, odds: Odds) -> str:
    row = who.kind.feeding
    room = who.rating(row.pool) - who.points(row.pool)
    gains = (chance * min(room, hits * row.per_success) for hits, chance in enumerate(odds.counts))
    return (
        f"Each success is {counted(row.per_success, 'point')} of {row.pool}, and there is room "
        f"for {room}. On average you gain {sum(gains):.1f}."
    )


def feeding_timers(who: Character, now: int) -> Iterator[Timer]:
    row = who.kind.feeding
    if feeding.hungers(who):
        yield feeding.nightfall(who, now) + DAY, f"A new night costs {row.pool}"
    for limit, what in ((feeding.hunts(who), "+feed"), (feeding.HERD, "+feed/herd")):
        if limit.left(who, now) < 1:
            yield limit.free_at(who, now), f"You can {what} again"


def standing(who: Character, provocation: Provocation) -> str:
    row = who.kind.frenzy
    what = "a frenzy of fear" if provocation.fear else "frenzy"
    words = f"{who.name} is on the edge of {what}, at difficulty {provocation.difficulty}"
    if not row.resisted:
        return f"{words}."
    return f"{words}, with {provocation.successes} of {counted(row.successes, 'success')}."


def still_struggling(who: Character, provocation: Provocation, typing: str, when: str) -> str:
    return f"[Frenzy] {standing(who, provocation)} To roll{when}: {typing}"


def frenzy_seen(name: str, fear: bool) -> str:
    """The same for every creature, so that it does not say which."""
    return f"[Frenzy] {name} {'breaks into a frenzy of fear' if fear else 'flies into a frenzy'}."


def after_degeneration(before: Character, after: Character, held: bool) -> str:
    row = after.kind.degeneration
    if held:
        return f"[Degeneration] {after.name} feels remorse, and loses nothing."
    fallen = [
        f"{name} falls to {after.rating(name)}"
        for name in dict.fromkeys((*row.loses, *row.botch_loses))
        if after.rating(name) < before.rating(name)
    ]
    line = f"[Degeneration] {after.name} feels no remorse"
    line += f": {listed(fallen)}." if fallen else "."
    if spent := [name for name in row.loses if not after.rating(name)]:
        line += f" With no {listed(spent, 'or')} left, what remains is a storyteller's to rule on."
    return line
