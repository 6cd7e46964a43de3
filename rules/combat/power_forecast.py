"""The chances of a power, from the asker's own sheet alone."""

from dataclasses import dataclass, replace

from maple_shade.rules import extended
from maple_shade.rules.castings import Casting
from maple_shade.rules.character import Character
from maple_shade.rules.combat import actions, declaring, rolling, using
from maple_shade.rules.combat.draft import Context, FightDraft
from maple_shade.rules.combat.forecast import Forecast, chance_to_hit
from maple_shade.rules.combat.state import Action, FightState, Kind
from maple_shade.rules.odds import Odds, odds_of
from maple_shade.rules.planning import RollRequest, plan_unchecked
from maple_shade.rules.plans import Plan, System
from maple_shade.rules.pools import Pool, PoolPart
from maple_shade.rules.power_rows import Power
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.terms import Tally, Term, Topic

SUPPOSED_DIFFICULTIES = (6, 3, 4, 5, 7, 8, 9, 10)
SUPPOSED_DICE = (1, 2, 3, 4, 5, 6, 8, 10)
_UNROLLED = Odds((0.0, 1.0), 0.0, System.CLASSIC)


@dataclass(frozen=True, slots=True)
class PowerForecast:
    power: Power
    target: int | None
    touch: Forecast | None
    plan: Plan | None
    """At the first difficulty, if the power is rolled."""
    by_difficulty: dict[int, Odds]
    """Several, where it is the target's secret."""
    resistances: dict[int, Odds]
    """By the number of dice that the target may have."""
    casting: Casting | None = None
    ritual: tuple[float, float] | None = None
    """The chance of reaching its goal, and of a botch on the way."""


def beats(roll: Odds, resistance: Odds) -> float:
    return sum(chance * roll.at_least(count + 1) for count, chance in enumerate(resistance.counts))


def chance_to_work(
    fight: FightState, context: Context, user: int, asked: list[Action]
) -> PowerForecast:
    """For the first power in a declaration."""
    draft = FightDraft(fight, context)
    action = next(one for one in declaring.split(asked) if one.is_a_power)
    refuse_if_any(actions.objections(draft, user, action))
    book = draft.who(user).book
    power, plans, ritual = using.power_in(draft.who(user), action), [], None
    assert power
    if power.roll:
        request = replace(using.request_for(draft, user, action), foreseen=True)
        secret = isinstance(power.difficulty, Pool) and action.target is not None
        changes = request.difficulty.terms[1:]
        supposed = (
            Tally.of(Term(one, "supposed", Topic.POWERS), *changes) for one in SUPPOSED_DIFFICULTIES
        )
        for difficulty in supposed if secret else [request.difficulty]:
            plans.append(rolling.plan(draft, user, replace(request, difficulty=difficulty)))
        if action.casting and action.casting.goal:
            later = odds_of(rolling.plan(draft, user, extended.after_the_first(request)))
            goal, most = action.casting.goal, action.casting.most_rolls
            ritual = extended.chances(goal, most, odds_of(plans[0]), later)
    nobody = Character(book)
    resisting = SUPPOSED_DICE if power.resisted_by and action.target is not None else ()
    return PowerForecast(
        power,
        action.target,
        chance_to_hit(fight, context, user, asked) if action.kind is Kind.TOUCH else None,
        next(iter(plans), None),
        {plan.difficulty.terms[0].amount: odds_of(plan) for plan in plans} or {0: _UNROLLED},
        {
            dice: odds_of(plan_unchecked(nobody, RollRequest(Pool((PoolPart(dice),)))))
            for dice in resisting
        },
        action.casting,
        ritual,
    )
