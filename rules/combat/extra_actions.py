"""Paying for extra actions, and being repaid for those that are dropped."""

from collections.abc import Sequence
from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.character import Character
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Aside
from maple_shade.rules.combat.state import Action, Payment
from maple_shade.rules.effects import Affects, Origin
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.resulting import PoolMoved

RAGE = "Rage"


def bought(
    draft: FightDraft, fighter: int, before: Sequence[Action], chosen: Sequence[Action]
) -> list[Action]:
    """What is free is used first, then what costs points for the round, and Rage last."""
    who, paid = draft.who(fighter), draft.fighters[fighter].turn.paid_for_extras
    unpaid = {
        trait: count
        for trait, count in _costly(who).items()
        if not any(payment.trait == trait for payment in paid)
    }
    left = who.total_of(Affects.EXTRA_ACTIONS) - sum(unpaid.values())
    left -= sum(not action.rage for action in before)
    wanting = []
    for trait, count in unpaid.items():
        if left >= len(chosen) or left + count <= 0:
            continue
        if short := _short(draft.who(fighter), trait):
            wanting.append(
                f"{trait} costs {listed(short)} a round, which {draft.name(fighter)} lacks."
            )
        else:
            _pay(draft, fighter, trait)
            left += count
    free = max(0, left)
    if len(chosen) > (most := free + traits.spendable(draft.who(fighter), RAGE)):
        raise Refusal(*wanting, _too_many(draft, fighter, most, bool(before)))
    if (rage := len(chosen) - free) > 0:
        draft.put(who := traits.spend(draft.who(fighter), RAGE, rage))
        draft.events.append(Aside(PoolMoved(fighter, RAGE, False, rage, who.points(RAGE), True)))
    return [replace(action, extra=True, rage=index >= free) for index, action in enumerate(chosen)]


def repay(draft: FightDraft, fighter: int, dropped: Sequence[Action]) -> None:
    who = draft.who(fighter)
    if rage := sum(action.rage for action in dropped):
        who = traits.refund(who, RAGE, rage)
    for payment in draft.fighters[fighter].turn.paid_for_extras:
        who = traits.regain(who, payment.pool, payment.points)
        back = PoolMoved(fighter, payment.pool, True, payment.points, who.points(payment.pool))
        draft.events.append(Aside(back))
    draft.put(who)
    draft.change_turn(fighter, paid_for_extras=())


def _cost(who: Character, trait: str) -> dict[str, int]:
    asked = who.book.traits[trait].extra_actions_cost
    return {pool: points for pool, points in asked.items() if points and who.rating(pool)}


def _costly(who: Character) -> dict[str, int]:
    """The extra actions that each trait gives them only at a cost."""
    found: dict[str, int] = {}
    for active in who.effects_on(Affects.EXTRA_ACTIONS):
        name, count = active.source.name, who.amount_of(active)
        if active.source.origin is Origin.TRAIT and count > 0 and _cost(who, name):
            found[name] = found.get(name, 0) + count
    return found


def _short(who: Character, trait: str) -> list[str]:
    cost = _cost(who, trait)
    return [f"{points} {pool}" for pool, points in cost.items() if who.points(pool) < points]


def _pay(draft: FightDraft, fighter: int, trait: str) -> None:
    """It is outside the limit a turn."""
    for pool, points in _cost(draft.who(fighter), trait).items():
        draft.put(who := traits.regain(draft.who(fighter), pool, -points))
        paid = (*draft.fighters[fighter].turn.paid_for_extras, Payment(trait, pool, points))
        draft.change_turn(fighter, paid_for_extras=paid)
        draft.events.append(Aside(PoolMoved(fighter, pool, False, points, who.points(pool), True)))


def _too_many(draft: FightDraft, fighter: int, most: int, has_some: bool) -> str:
    who = draft.who(fighter)
    dots = [f"a dot of {name}" for name in who.book.sources.traits_adding(Affects.EXTRA_ACTIONS)]
    limited = traits.spendable(who, RAGE) < who.points(RAGE)
    return (
        f"An extra action takes {listed([*dots, f'a point of {RAGE}'], 'or')}, and "
        f"{draft.name(fighter)} has enough left for {counted(most, 'action')}"
        f"{f', since only so much {RAGE} can be spent in a turn' if limited else ''}. "
        "Anyone can split their dice: +declare <action>; <action>."
        f"{' +declare/extra none drops those already declared.' if has_some else ''}"
    )
