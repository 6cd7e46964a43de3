"""Using a power from the tables: its cost, its rolls and its results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import powers
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.combat import applying, attacks, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Aside, PowerUsed, Rolled
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.movement import beyond
from maple_shade.rules.combat.state import CLOSE, Action, Kind
from maple_shade.rules.effects import KnownTo
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Verdict
from maple_shade.rules.power_rows import Power
from maple_shade.rules.resulting import Cause, PoolMoved
from maple_shade.rules.terms import Topic


def action_for(draft: FightDraft, actor: int, power: Power, target: int | None) -> Action:
    """In a fight, touching anyone who can move takes the touch's own roll."""
    target = None if target == actor else target
    touches = power.row.reach == "touch" and draft.who(actor).fighting and draft.standing(target)
    kind = Kind.TOUCH if touches else Kind.USE
    return Action(kind, target, uses=power.name, benign=not power.is_hostile)


def request_for(draft: FightDraft, actor: int, action: Action) -> RollRequest:
    power, touched = _power(draft, actor, action), action.kind is Kind.TOUCH
    # An ambush's dice help a touch to land, and do nothing for the power.
    split = tuple(term for term in action.dice if term.rule is Topic.INITIATIVE)
    switches = replace(action.switches, specialty=False) if touched else action.switches
    request = powers.request_for(power, draft.who(action.target or actor), switches, split)
    if action.target is None:
        return replace(request, target_id=None, opponent=None)
    rise = (term for term in action.difficulty if term.rule is Topic.RETARGET and not touched)
    return replace(request, difficulty=request.difficulty.plus(*rise))


def lacks(
    draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action] = ()
) -> list[str]:
    """What the user is without: the power itself, or the points for it."""
    who, name = draft.who(actor), draft.name(actor)
    if not (row := who.book.powers.get(action.uses)):
        return [f"The rules no longer have {action.uses}."]
    owed = _owed(who, (*earlier, action))
    return [*powers.not_known(who, row, name), *powers.short_of(replace(who, name=name), owed)]


class UsePower(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        yield from lacks(draft, actor, action, earlier)
        who = draft.who(actor)
        if _throws_nothing(who, action) and any(_throws_nothing(who, one) for one in earlier):
            yield "Only one of a round's ordinary actions can be a power that has no roll."
        row = who.book.powers.get(action.uses)
        if row is None or action.target is None:
            return
        if row.reach == "self":
            yield f"{row.name} works only on its user."
        elif row.reach != "sight" and action.kind is Kind.USE:
            yards = max(CLOSE, row.reach) if isinstance(row.reach, int) else CLOSE
            yield from beyond(draft, actor, action, earlier, yards, f"{row.name}'s reach")

    def describe(self, action: Action, name: Namer) -> str:
        on = "" if action.target is None else f" on {name(action.target)}"
        return f"use {action.uses}{on}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        power, target = _power(draft, actor, action), action.target
        draft.put(who := powers.pay(draft.who(actor), power.row))
        for pool, points in power.row.cost.items():
            paid = PoolMoved(actor, pool, False, points, who.points(pool), paid=True)
            draft.events += [Aside(paid)] if points else []
        if action.kind is Kind.TOUCH and not attacks.exchange(draft, Blow.of(draft, actor, action)):
            return
        rolled = (
            rolling.roll(draft, actor, request_for(draft, actor, action)) if power.roll else None
        )
        gross = rolled.successes if rolled else 1
        resisted = _resist(draft, actor, target, power) if gross and target is not None else None
        net = max(0, gross - (resisted.successes if resisted else 0))
        draft.events.append(PowerUsed(actor, target, power.name, rolled, resisted, net))
        blamed = HeldCondition("", actor, draft.name(actor))
        cause = Cause(power.name, Topic.POWERS, actor, net, KnownTo.BEARER, blamed)
        if rolled and rolled.roll.verdict is Verdict.BOTCH:
            applying.apply(draft, actor, power.on_botch, replace(cause, successes=1))
        elif net and target is None:
            applying.apply(draft, actor, (*power.on_target, *power.on_self), cause)
        elif net and target is not None:
            applying.apply(draft, target, power.on_target, cause)
            applying.apply(draft, actor, power.on_self, cause)


def _power(draft: FightDraft, actor: int, action: Action) -> Power:
    return draft.who(actor).book.read_powers[action.uses]


def _throws_nothing(who: Character, action: Action) -> bool:
    """Whether it is an ordinary action that a split would cost no dice."""
    row = who.book.powers.get(action.uses)
    return bool(row and not row.roll and action.kind is Kind.USE and not action.extra)


def _owed(who: Character, actions: Sequence[Action]) -> Counter[str]:
    """What these cost together."""
    owed = Counter[str]()
    for action in actions:
        if not action.spent and action.uses in who.book.powers:
            owed.update(who.book.powers[action.uses].cost)
    if owed["Willpower"] and actions[-1].switches.willpower:
        owed["Willpower"] += 1
    return owed


def _resist(draft: FightDraft, actor: int, target: int, power: Power) -> Rolled | None:
    if not power.resisted_by:
        return None
    request, who = powers.resistance(power, draft.who(actor), draft.who(target))
    draft.put(who)
    # The stunned and the fallen resist too, as they soak.
    if draft.unable(target):
        return rolling.roll_reflexive(draft, target, request)
    return rolling.roll(draft, target, request)
