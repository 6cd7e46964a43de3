"""What a power does, and its chances."""

from collections.abc import Iterator, Sequence

from maple_shade.rules import power_index
from maple_shade.rules.book import Rulebook
from maple_shade.rules.combat.power_forecast import PowerForecast, beats
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import Verdict
from maple_shade.rules.pools import Pool
from maple_shade.rules.power_rows import Power
from maple_shade.rules.result_phrases import TOLD_SOMETHING, result_phrase
from maple_shade.rules.results import Result, Telling
from maple_shade.wording.blocks import Block, Fields, Heading, Table
from maple_shade.wording.effects import magic
from maple_shade.wording.effects.weapons import weapon_words
from maple_shade.wording.rolls.lines import Sight, plan_rows
from maple_shade.wording.rolls.odds import percent


def results_words(results: Sequence[Result], told: str = TOLD_SOMETHING) -> str:
    """What is told is for whoever has made it work."""
    return "; ".join(told if isinstance(one, Telling) else result_phrase(one) for one in results)


def cost_words(power: Power) -> str:
    return listed(f"{points} {pool}" for pool, points in power.row.cost.items() if points) or "free"


def reach_words(power: Power) -> str:
    reach = power.row.reach
    return counted(reach, "yard") if isinstance(reach, int) else reach


def needs_words(power: Power) -> str:
    row = power.row
    needs = [f"{name} {dots}" for name, dots in row.needs.items()]
    if row.learned:
        price = "the price in +xp/cost" if row.level else f"{row.price} experience"
        needs.append(f"learning it, for {price}")
    return listed(needs) or "nothing"


def _roll_words(power: Power) -> str:
    if not power.roll:
        return "none: it works, as one success"
    if words := magic.roll_words(power):
        return words
    at = power.difficulty
    return f"{power.roll.title} vs " + (
        f"the target's {at.title}" if isinstance(at, Pool) else str(at)
    )


def power_page(book: Rulebook, power: Power) -> list[Block]:
    row = power.row
    on = "" if row.reach == "self" else " on <name>"
    level, group = power_index.level_of(row), power_index.group_of(book, row)
    rows = [
        ("Level", f"{level}, among {group}" if level and group else str(row.level or "")),
        ("Needs", needs_words(power)),
        ("Taught to", listed(power_index.taught_to(book, row))),
        ("Cost", cost_words(power)),
        ("Reach", reach_words(power)),
        ("Takes", "no action, once a round" if row.reflexive else "an action"),
        ("Roll", _roll_words(power)),
        ("Resisted by", power.resisted_by.title if power.resisted_by else ""),
        ("Mental", "Moral Support helps to resist it" if row.mental else ""),
        ("On the target", results_words(power.on_target)),
        ("On the user", results_words(power.on_self)),
        *((name.capitalize(), weapon_words(weapon)) for name, weapon in row.weapons.items()),
        *((label, results_words(some)) for label, some in magic.tainted_results(power)),
        *magic.page_rows(power),
        ("On a botch", results_words(power.on_botch)),
        ("To use it", f"+use {power.name}{on}"),
    ]
    ruling = ["Ruling. These figures are this game's own, and a book's may differ."]
    return [
        Heading(power.name),
        *filter(None, [row.about]),
        Fields(rows),
        *(ruling if row.ruling else []),
    ]


def power_odds(forecast: PowerForecast, target: str) -> list[Block]:
    on = "" if forecast.target is None else f" on {target}"
    blocks: list[Block] = [
        Heading(f"Odds for {forecast.power.name}{on}"),
        Fields([*_rows(forecast)]),
    ]
    varies = len(forecast.by_difficulty) > 1
    ordered = sorted(forecast.by_difficulty.items())
    if forecast.resistances:
        header = ("Their dice", *(f"Vs {at}" if varies else "It works" for at, _ in ordered))
        rows = [
            (str(dice), *(_brief(beats(odds, resistance), varies) for _, odds in ordered))
            for dice, resistance in forecast.resistances.items()
        ]
        blocks.append(Table(header, rows))
    elif varies:
        rows = [(str(at), percent(odds.success)) for at, odds in ordered]
        blocks.append(Table(("Difficulty", "It works"), rows))
    return blocks


def _brief(chance: float, narrow: bool) -> str:
    return (
        f"{min(max(round(100 * chance), 1 if chance else 0), 99)}%" if narrow else percent(chance)
    )


def _rows(forecast: PowerForecast) -> Iterator[tuple[str, str]]:
    power, odds = forecast.power, next(iter(forecast.by_difficulty.values()))
    yield "Cost", cost_words(power)
    if touch := forecast.touch:
        for label, terms in plan_rows(touch.plan, Sight.ROLLER):
            yield label and f"Touch {label.lower()}", terms
        yield "Touches", f"{percent(touch.odds.success)}, before any dodge"
    if forecast.plan is None:
        yield "Roll", _roll_words(power)
    else:
        yield from plan_rows(forecast.plan, Sight.ROLLER)
        yield "Any success", percent(odds.success)
        yield "Botch", percent(odds.of(Verdict.BOTCH))
        yield from magic.odds_rows(forecast)
    if isinstance(power.difficulty, Pool) and len(forecast.by_difficulty) > 1:
        yield "Note", f"The difficulty is their {power.difficulty.title}, which you cannot know."
    if power.resisted_by and forecast.resistances:
        yield "Resisted by", power.resisted_by.title
