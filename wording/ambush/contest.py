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
from maple_shade.wording.rolls.lines import Sight, tally_words
from maple_shade.wording.rolls.odds import percent

TAG = "[Ambush]"


def next_steps(state: AmbushState) -> str:
    aim = "+ambush/aim, " if state.turns_left else ""
    return (
        f"You have {counted(state.turns_left, 'extra turn')}: {aim}+ambush/fire or +ambush/cancel."
    )


def contest_result(target: str, state: AmbushState) -> str:
    score = f"{TAG} Your {state.stealth} against {target}'s {state.detection}:"
    if state.result is Result.NOTICED:
        return f"{score} you are noticed."
    if state.result is Result.TIE:
        fire = " +ambush/fire or +ambush/cancel." if state.setup.ranged else ""
        return f"{score} a tie. You strike first, but they may defend.{fire}"
    if state.setup.ranged:
        return f"{score} you are unseen. {next_steps(state)}"
    return f"{score} you strike by surprise, with {counted(state.margin, 'extra die')}."


def noticed(ambusher: str, setup: Setup) -> str:
    if not setup.ranged:
        return f"{TAG} You notice {ambusher}, who is about to attack you."
    return made_out(ambusher, setup)


def made_out(sniper: str, setup: Setup) -> str:
    return f"{TAG} You make out {sniper}, {whereabouts(setup.direction, setup.yards)}."


def overseen(ambusher: str, target: str, state: AmbushState) -> str:
    """An ambush as storytellers are told of it."""
    place = whereabouts(state.setup.direction, state.setup.yards)
    verdict = {
        Result.SURPRISE: f"unseen, {counted(state.turns_left, 'extra turn')} left"
        if state.setup.ranged
        else "unseen",
        Result.TIE: "a tie",
        Result.NOTICED: "noticed",
    }[state.result]
    score = f"{state.stealth} against {state.detection}"
    return f"{TAG} {ambusher} lies in wait for {target}, {place}: {score}, {verdict}."


def _shot(forecast: Forecast) -> str:
    plan = forecast.plan
    pool = f"{counted(plan.dice.total, 'die')} at difficulty {plan.difficulty.total}"
    return f"{pool}, {percent(forecast.odds.success)} to hit"


def aimed(state: AmbushState, forecast: Forecast) -> str:
    return f"{TAG} You aim. The shot is now {_shot(forecast)}. {next_steps(state)}"


def sprung(ambusher: str, target: str, state: AmbushState) -> str:
    chance = "may defend" if state.defended else "has no chance to defend"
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
    """An ambush's odds against each pool. `prospects` has it as laid, then with one change."""
    (_, laid), *changed = prospects.items()
    time_to_aim = ("With 2 turns to aim", *(percent(one.time_to_scope) for one in laid))
    rows = [
        ("Surprise", *(percent(one.surprise) for one in laid)),
        *([time_to_aim] if ranged else []),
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
        ("Your dice", tally_words(stealth.dice, Sight.ROLLER)),
        ("Your difficulty", tally_words(stealth.difficulty, Sight.ROLLER)),
        ("Their difficulty", tally_words(detection)),
        *((name, _shot(forecast)) for name, forecast in shots.items()),
    ]
    return [
        Heading(f"Odds to ambush {target}"),
        Fields(terms),
        Table(("If they watch with", *(f"{pool} dice" for pool in pools)), rows),
        "Their real dice, and any Danger Sense, are not for you to know.",
    ]
