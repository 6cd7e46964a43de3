"""Using a power from the tables: its cost, its rolls and its results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import magic, powers
from maple_shade.rules.castings import Casting, Manner
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.combat import applying, attacks, casting, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Aside, PowerUsed, Rolled
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.movement import beyond
from maple_shade.rules.combat.state import CLOSE, Action, Kind
from maple_shade.rules.effects import KnownTo
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.power_rows import Power
from maple_shade.rules.resulting import Cause, PoolMoved
from maple_shade.rules.terms import Topic


def action_for(draft: FightDraft, actor: int, power: Power, target: int | None) -> Action:
    """In a fight, touching anyone who can move takes the touch's own roll."""
    target = None if target == actor else target
    touches = power.row.reach == "touch" and draft.who(actor).fighting and draft.standing(target)
    kind = Kind.TOUCH if touches else Kind.USE
    how = usual_casting(power) if power.magic else None
    return Action(kind, target, uses=power.name, casting=how, benign=not power.is_hostile)


def no_help_from(npc: str) -> str:
    """Each new NPC comes with full pools, so its healing and its gifts would have no end."""
    return f"{npc} is your own NPC, so its powers cannot help you."


def usual_casting(power: Power) -> Casting:
    return Casting(manner=Manner.VULGAR if power.row.vulgar else Manner.COINCIDENTAL)


def power_in(who: Character, action: Action) -> Power | None:
    """As it is to be used. The rules can lose one that has been declared."""
    how = action.casting
    power = (
        magic.by_hand(who, how.ranks)
        if how and how.ranks
        else who.book.read_powers.get(action.uses)
    )
    return magic.as_cast(power, how) if power and how else power


def request_for(draft: FightDraft, actor: int, action: Action) -> RollRequest:
    power, touched = _power(draft, actor, action), action.kind is Kind.TOUCH
    # An ambush's dice help a touch to land, and do nothing for the power.
    split = tuple(term for term in action.dice if term.rule is Topic.INITIATIVE)
    switches = replace(action.switches, specialty=False) if touched else action.switches
    request = powers.request_for(power, draft.who(action.target or actor), switches, split)
    if action.casting:
        request = magic.shaped(request, draft.who(actor), power, action.casting)
    if action.target is None:
        return replace(request, target_id=None, opponent=None)
    rise = (term for term in action.difficulty if term.rule is Topic.RETARGET and not touched)
    return replace(request, difficulty=request.difficulty.plus(*rise))


def lacks(
    draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action] = ()
) -> list[str]:
    """What the user is without: the power itself, or the points for it."""
    who, name = draft.who(actor), draft.name(actor)
    if not (power := power_in(who, action)):
        return [f"The rules no longer have {_name(action)}."]
    who, how = replace(who, name=name), action.casting
    unknown = magic.lacks(who, power, how) if how else powers.not_known(who, power.row, name)
    return [*unknown, *powers.short_of(who, _owed(who, (*earlier, action)))]


class UsePower(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        yield from lacks(draft, actor, action, earlier)
        who = draft.who(actor)
        if _throws_nothing(who, action) and any(_throws_nothing(who, one) for one in earlier):
            yield "Only one of a round's ordinary actions can be a power that has no roll."
        if action.casting and action.casting.goal and who.fighting:
            yield "A ritual takes longer than a turn, so it cannot be done in a fight."
        row = who.book.powers.get(action.uses)
        if row is None or action.target is None:
            return
        if row.reach == "self":
            yield f"{row.name} works only on its user."
        elif row.reach != "sight" and action.kind is Kind.USE:
            yards = max(CLOSE, row.reach) if isinstance(row.reach, int) else CLOSE
            yield from beyond(
                draft,
                actor,
                action,
                earlier,
                yards,
                "its reach" if action.casting else f"{row.name}'s reach",
            )

    def describe(self, action: Action, name: Namer) -> str:
        on = "" if action.target is None else f" on {name(action.target)}"
        return f"use {_shown(action)}{on}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        power, target = _power(draft, actor, action), action.target
        draft.put(who := powers.pay(draft.who(actor), power.row))
        for pool, points in power.row.cost.items():
            paid = PoolMoved(actor, pool, False, points, who.points(pool), paid=True)
            draft.events += [Aside(paid)] if points else []
        if action.kind is Kind.TOUCH and not attacks.exchange(draft, Blow.of(draft, actor, action)):
            return
        effort, how, shown = casting.Effort(), action.casting, _shown(action)
        if power.roll:
            effort = casting.throw(draft, actor, request_for(draft, actor, action), how)
        resists = effort.successes and target is not None and power.resisted_by
        resisted = _resist(draft, actor, action) if resists else None
        net = max(0, effort.successes - (resisted.successes if resisted else 0))
        last, ritual = next(reversed(effort.rolls), None), effort.rolls if effort.goal else ()
        draft.events.append(
            PowerUsed(actor, target, shown, last, resisted, net, ritual, effort.goal)
        )
        if how:
            casting.settle(draft, actor, power, how, effort)
        blamed, since = HeldCondition("", actor, draft.name(actor)), len(draft.events)
        cause = Cause(power.name, Topic.POWERS, actor, net, KnownTo.BEARER, blamed, shown)
        if effort.botched:
            applying.apply(draft, actor, power.on_botch, replace(cause, successes=1))
        elif net:
            _take_effect(draft, power, target, cause, effort.tainted)
        if how and how.is_covert:
            casting.hush(draft, since)


def _take_effect(
    draft: FightDraft, power: Power, target: int | None, cause: Cause, tainted: bool
) -> None:
    on_target = (*power.on_target, *(power.on_tainted_target if tainted else ()))
    on_self = (*power.on_self, *(power.on_tainted_self if tainted else ()))
    if target is None:
        applying.apply(draft, cause.user, (*on_target, *on_self), cause)
    else:
        applying.apply(draft, target, on_target, cause)
        applying.apply(draft, cause.user, on_self, cause)


def _power(draft: FightDraft, actor: int, action: Action) -> Power:
    power = power_in(draft.who(actor), action)
    assert power
    return power


def _name(action: Action) -> str:
    return action.casting.name if action.casting and action.casting.ranks else action.uses


def _shown(action: Action) -> str:
    """What the room knows it as."""
    return action.casting.as_shown(_name(action)) if action.casting else action.uses


def _throws_nothing(who: Character, action: Action) -> bool:
    """Whether it is an ordinary action that a split would cost no dice."""
    power = power_in(who, action)
    return bool(power and not power.roll and action.kind is Kind.USE and not action.extra)


def _owed(who: Character, actions: Sequence[Action]) -> Counter[str]:
    """What these cost together."""
    owed = Counter[str]()
    for action in actions:
        if not action.spent and (power := power_in(who, action)):
            owed.update(power.row.cost)
    if owed["Willpower"] and actions[-1].switches.willpower:
        owed["Willpower"] += 1
    return owed


def _resist(draft: FightDraft, actor: int, action: Action) -> Rolled:
    power, target = _power(draft, actor, action), action.target
    assert target is not None
    request, who = powers.resistance(power, draft.who(actor), draft.who(target), _shown(action))
    draft.put(who)
    # The stunned and the fallen resist too, as they soak.
    if draft.unable(target):
        return rolling.roll_reflexive(draft, target, request)
    return rolling.roll(draft, target, request)
