"""An ambush, mostly as the ambusher alone sees it."""

from collections.abc import Mapping, Sequence

from maple_shade.rules.ambush.contest import Result
from maple_shade.rules.ambush.odds import Prospects
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.ambush.stages import AmbushState
from maple_shade.rules.combat import Forecast
from maple_shade.rules.phrases import counted
from maple_shade.rules.plans import Plan
from maple_shade.rules.terms import Tally
from maple_shade.wording.ambush.danger_sense import whereabouts
from maple_shade.wording.blocks import Block, Fields, Heading, Table
from maple_shade.wording.rolls.lines import tally_words
from maple_shade.wording.rolls.odds import percent

TAG = "[Ambush]"


def next_steps(stalk: AmbushState) -> str:
    aim = "+ambush/aim, " * bool(stalk.turns_left)
    return (
        f"You have {counted(stalk.turns_left, 'extra turn')}: {aim}+ambush/fire or +ambush/cancel."
    )


def contest_result(target: str, stalk: AmbushState) -> str:
    score = f"{TAG} Your {stalk.stealth} against {target}'s {stalk.detection}:"
    if stalk.result is Result.NOTICED:
        return f"{score} you are noticed."
    if stalk.result is Result.TIE:
        fire = " +ambush/fire or +ambush/cancel." * stalk.setup.ranged
        return f"{score} a tie. You strike first, but they may defend.{fire}"
    if stalk.setup.ranged:
        return f"{score} you are unseen. {next_steps(stalk)}"
    return f"{score} you strike by surprise, with {counted(stalk.margin, 'extra die')}."


def noticed(ambusher: str, setup: Setup) -> str:
    if not setup.ranged:
        return f"{TAG} You notice {ambusher}, who is about to attack you."
    return made_out(ambusher, setup)


def made_out(sniper: str, setup: Setup) -> str:
    return f"{TAG} You make out {sniper}, {whereabouts(setup.direction, setup.yards)}."


def overseen(ambusher: str, target: str, stalk: AmbushState) -> str:
    """For storytellers."""
    place = whereabouts(stalk.setup.direction, stalk.setup.yards)
    state = {
        Result.SURPRISE: f"unseen, {counted(stalk.turns_left, 'extra turn')} left"
        if stalk.setup.ranged
        else "unseen",
        Result.TIE: "a tie",
        Result.NOTICED: "noticed",
    }[stalk.result]
    score = f"{stalk.stealth} against {stalk.detection}"
    return f"{TAG} {ambusher} lies in wait for {target}, {place}: {score}, {state}."


def _shot(forecast: Forecast) -> str:
    plan = forecast.plan
    pool = f"{counted(plan.dice.total, 'die')} at difficulty {plan.difficulty.total}"
    return f"{pool}, {percent(forecast.odds.success)} to hit"


def aimed(stalk: AmbushState, forecast: Forecast) -> str:
    return f"{TAG} You aim. The shot is now {_shot(forecast)}. {next_steps(stalk)}"


def sprung(ambusher: str, target: str, stalk: AmbushState) -> str:
    chance = "may defend" if stalk.defended else "has no chance to defend"
    return f"{TAG} {ambusher} strikes from hiding, and {target} {chance}."


def odds(
    target: str,
    stealth: Plan,
    detection: Tally,
    shots: Mapping[str, Forecast],
    pools: Sequence[int],
    prospects: Mapping[str, Sequence[Prospects]],
    ranged: bool,
) -> list[Block]:
    """`prospects` is the ambush as laid, then with one thing changed; each against every pool."""
    (_, laid), *changed = prospects.items()
    rows = [
        ("Surprise", *(percent(one.surprise) for one in laid)),
        *[("With 2 turns to aim", *(percent(one.time_to_scope) for one in laid))] * ranged,
        ("A tie", *(percent(one.tie) for one in laid)),
        ("Noticed", *(percent(one.noticed) for one in laid)),
        *(
            (
                f"Surprise {change[0].lower()}{change[1:]}",
                *(percent(one.surprise) for one in others),
            )
            for change, others in changed
        ),
    ]
    terms = [
        ("Your dice", tally_words(stealth.dice)),
        ("Your difficulty", tally_words(stealth.difficulty)),
        ("Their difficulty", tally_words(detection)),
        *((name, _shot(forecast)) for name, forecast in shots.items()),
    ]
    return [
        Heading(f"Odds to ambush {target}"),
        Fields(terms),
        Table(("If they watch with", *(f"{pool} dice" for pool in pools)), rows),
        "Their real dice, and any Danger Sense, are not for you to know.",
    ]
