"""What a Tactic's table says, for +tactic/info and its +rule page."""

from collections.abc import Iterator, Mapping

from maple_shade.rules.book import Rulebook
from maple_shade.rules.durations import HOUR, MINUTE, duration_words
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import Verdict
from maple_shade.rules.results import PoolChange
from maple_shade.rules.tables import HowOften, Lending, Tactic
from maple_shade.rules.tactic_rows import VERDICT_KEYS, ReadTactic, Results, Whom
from maple_shade.rules.tactics.catalog import RULES, is_aimed, opposition, rules_of
from maple_shade.rules.tactics.prerequisites import need_words, shared_need_words
from maple_shade.rules.tactics.verdicts import is_reward
from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.wording.effects.powers import results_words

_WHOM = {
    Whom.TARGET: "The target",
    Whom.PRIMARY: "The primary",
    Whom.SECONDARIES: "Each secondary",
    Whom.ACTORS: "Each actor",
    Whom.CELL: "Each member of the cell",
}

type Row = tuple[str, str]


def how_to_open(book: Rulebook, name: str) -> str:
    rules = rules_of(name)
    foe = "=<entity>" if rules.has_foe else "=<name>" if is_aimed(book, name) else ""
    return f"+tactic {name.lower()}{foe}{'/<area>' if rules.has_area else ''}"


def pool_words(groups: tuple[tuple[str, ...], ...]) -> str:
    return " + ".join(f"({' or '.join(group)})" if group[1:] else group[0] for group in groups)


def tactic_page(book: Rulebook, name: str) -> list[Block]:
    rows = [*table_rows(book, name), ("Open it", how_to_open(book, name))]
    return [
        Heading(name),
        *filter(None, [book.tactics[name].about]),
        Fields(rows),
        "For what all Tactics share: +rule tactics",
    ]


def table_rows(book: Rulebook, name: str) -> Iterator[Row]:
    read = book.read_tactics[name]
    table = read.row
    yield from _requirements(table)
    yield "Helpers roll", pool_words(table.helpers_pool)
    yield "Primary rolls", pool_words(table.primary_pool)
    if pool := opposition(book, name):
        entities = f"; an entity, {read.entities_roll.title}" if read.entities_roll else ""
        yield "Target rolls", f"{pool.title}{entities}. A tie fails"
    # A class decides more than its table shows, so half an account would mislead.
    if name not in RULES:
        yield from _dice(table)
        yield from _results(read)
        yield from _limits(book, read)


def _requirements(table: Tactic) -> Iterator[Row]:
    fewest, most = table.fewest_actors, table.most_actors
    yield (
        "Actors",
        f"{fewest} or more" if not most else f"{fewest} to {most}" if most > fewest else str(most),
    )
    yield "All need", "; ".join(map(need_words, table.all_need))
    yield "Leading needs", "; ".join(map(need_words, table.primary_needs))
    yield "Team needs", "; ".join(map(shared_need_words, table.some_need))
    yield "Gear", "; ".join(listed(items, "or") for items in table.gear_needed)
    cost = table.secondary_willpower
    yield "Helping costs", f"{cost} Willpower" if cost else ""
    yield "Takes", duration_words(table.minutes * MINUTE) if table.minutes else ""
    yield "Range", f"{counted(table.yards, 'yard')}, in a fight" if table.yards else ""


def _signed_dice(dice: int) -> str:
    return f"{'-' if dice < 0 else '+'}{counted(abs(dice), 'die')}"


def lent_words(table: Tactic, verdict: Verdict) -> str:
    lends = table.lends
    if not isinstance(lends, Lending):
        return "a die for each success"
    better = lends.exceptional if verdict is Verdict.EXCEPTIONAL else None
    return counted(lends.success if better is None else better, "die")


def _dice(table: Tactic) -> Iterator[Row]:
    usual, best = (lent_words(table, one) for one in (Verdict.SUCCESS, Verdict.EXCEPTIONAL))
    yield "Helpers lend", usual if usual == best else f"{usual}, or {best} if exceptional"
    if (each := table.per_actor).dice:
        yield "Numbers", f"{_signed_dice(each.dice)} to lead, for each actor beyond {each.beyond}"
    bonuses = [
        f"{item}, {_signed_dice(dice)} {to}"
        for gear, to in ((table.primary_gear, "to lead"), (table.shared_gear, "to all"))
        for item, dice in gear.items()
    ]
    yield "Useful gear", "; ".join(bonuses)
    yield "Its rolls", "; ".join(table.effects)


def _told(results: Results) -> str:
    return results_words(results, told="something is revealed")


def _shares_words(shares: Mapping[Whom, Results]) -> str:
    return " ".join(f"{_WHOM[whom]}: {_told(results)}." for whom, results in shares.items())


def _results(read: ReadTactic) -> Iterator[Row]:
    own = (f"{one.capitalize()}: {_told(got)}." for one, got in read.secondary.items() if got)
    yield "Helper's own roll", " ".join(own)
    for verdict in VERDICT_KEYS:
        shares, best = read.verdicts[verdict], verdict is Verdict.EXCEPTIONAL
        alike = best and shares == read.verdicts[Verdict.SUCCESS]
        words = "As a success." if alike else _shares_words(shares) or "Nothing."
        yield "Exceptional" if best else verdict.capitalize(), words


def _how_often(allowance: HowOften) -> str:
    times = {1: "once", 2: "twice"}.get(allowance.times, f"{allowance.times} times")
    return f"{times} in {duration_words(allowance.hours * HOUR)} of IC time"


def _limits(book: Rulebook, read: ReadTactic) -> Iterator[Row]:
    table = read.row
    if table.try_limit.hours:
        yield "Tries", f"Each hunter can take part {_how_often(table.try_limit)}."
    lists = (
        *read.secondary.values(),
        *(one for by in read.verdicts.values() for one in by.values()),
    )
    given = [one for results in lists for one in results]
    if table.reward_limit and any(is_reward(book, table, one) for one in given):
        often = _how_often(table.reward_limit)
        yield "Rewards", f"It gives anyone points, healing or a helpful Condition {often}."
    elif any(
        isinstance(one, PoolChange) and one.gained and one.pool == "Willpower" for one in given
    ):
        yield "Rewards", f"It gives anyone Willpower {_how_often(HowOften())}."
