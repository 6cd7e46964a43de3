"""Chances, to a tenth of a percent."""

from maple_shade.rules.odds import Odds
from maple_shade.rules.plans import Plan, System, Verdict
from maple_shade.wording.blocks import Block, Fields, Heading, Table
from maple_shade.wording.rolls.lines import Sight, plan_rows, pool_title, system_words

_SMALLEST_SHOWN = 0.0005
_ROUNDING_ERROR = 1e-15


def percent(chance: float) -> str:
    """Never 0.0% for what can happen, nor 100.0% for what can fail to."""
    if 0 < chance < _SMALLEST_SHOWN:
        return "under 0.1%"
    if _ROUNDING_ERROR < 1 - chance <= _SMALLEST_SHOWN:
        return "over 99.9%"
    # The nudge rounds an exact half up, as people do.
    return f"{100 * chance + 1e-9:.1f}%"


def _switch_words(plan: Plan) -> str:
    switches = plan.switches
    named = {
        "Willpower": switches.willpower,
        "a specialty": switches.specialty,
        "Lucky": switches.lucky,
        "Steadfast": switches.steadfast,
        "Shaken": switches.shaken,
        "rote": switches.rote,
        "a dramatic failure if it fails": switches.dramatic,
    }
    return ", ".join(name for name, chosen in named.items() if chosen)


def odds_report(plan: Plan, odds: Odds) -> list[Block]:
    others = [Verdict.EXCEPTIONAL, Verdict.FAILURE, Verdict.DRAMATIC_FAILURE]
    if plan.system is System.CLASSIC:
        others = [Verdict.FAILURE, Verdict.BOTCH]
    verdicts = [("Any success", percent(odds.success))]
    verdicts += [(verdict.capitalize(), percent(odds.of(verdict))) for verdict in others]
    counts = [
        (str(count), percent(chance), percent(odds.at_least(count)))
        for count, chance in enumerate(odds.counts)
        if count and chance >= _SMALLEST_SHOWN
    ]
    title = ", ".join(filter(None, [pool_title(plan), system_words(plan)]))
    return [
        Heading(f"Odds for {title}"),
        Fields([*plan_rows(plan, Sight.ROLLER), ("With", _switch_words(plan)), *verdicts]),
        *([Table(("Successes", "Exactly", "At least"), counts)] if counts else []),
    ]
