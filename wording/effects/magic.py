"""What its magic adds to a power's page, and to its odds."""

from collections.abc import Iterator

from maple_shade.rules import magic
from maple_shade.rules.castings import Manner
from maple_shade.rules.combat.power_forecast import PowerForecast
from maple_shade.rules.magic_tables import Cantrips, Evocations, Spells
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.power_rows import Power
from maple_shade.rules.results import Result
from maple_shade.wording.rolls.odds import percent


def roll_words(power: Power) -> str:
    """Empty where the row gives its own roll."""
    way = power.magic
    if isinstance(way, Cantrips):
        art = power.ranks[0].trait
        return f"{art} + the lowest of the {way.realms} used vs {way.difficulty}, less the bunk"
    if not isinstance(way, Spells):
        return ""
    level = max(rank.level for rank in power.ranks)
    vulgar, witnessed = level + way.vulgar, f"{level + way.witnessed} before witnesses"
    if power.row.vulgar:
        return f"{way.roll} vs {vulgar}, or {witnessed}"
    return f"{way.roll} vs {level + way.coincidental}, {vulgar} if vulgar, or {witnessed}"


def tainted_results(power: Power) -> Iterator[tuple[str, tuple[Result, ...]]]:
    if isinstance(power.magic, Evocations):
        yield f"High-{power.magic.taint}, target", power.on_tainted_target
        yield f"High-{power.magic.taint}, user", power.on_tainted_self


def page_rows(power: Power) -> Iterator[tuple[str, str]]:
    match way := power.magic:
        case Spells():
            yield "Is", f"a spell{', and always vulgar' if power.row.vulgar else ''} (+rule magic)"
        case Evocations():
            yield "Is", "an evocation (+rule magic)"
        case Cantrips():
            yield "Is", "a cantrip (+rule magic)"
            usual = listed(power.row.realms or way.usual_realms, "or")
            yield (
                way.realms,
                f"{usual}, unless you name others after =" if usual else "named after =",
            )


def odds_rows(forecast: PowerForecast) -> Iterator[tuple[str, str]]:
    power, casting = forecast.power, forecast.casting
    if casting and forecast.ritual:
        reached, stopped = map(percent, forecast.ritual)
        within = f"{counted(casting.goal, 'success')} in {counted(casting.most_rolls, 'roll')}"
        yield "Ritual", f"{reached} for {within}, {stopped} for a botch on the way"
    if casting and isinstance(power.magic, Spells) and power.magic.backlash:
        yield power.magic.backlash, _backlash_words(power, casting.manner)
    if forecast.plan and (taint := forecast.plan.taint):
        yield f"High-{taint.label}", f"if most successful dice show {taint.amount} or less"


def _backlash_words(power: Power, manner: Manner) -> str:
    success, botch = (magic.backlash(power, manner, botched) for botched in (False, True))
    return f"{success or 'none'} for a success, {botch} for a botch"
