"""A roll to resist, and the Moral Support points that can be spent on one."""

from dataclasses import replace

from maple_shade.rules.character import Character
from maple_shade.rules.effect_rows import RESISTING_TRAITS
from maple_shade.rules.effects import RollKind
from maple_shade.rules.phrases import counted
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import System
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Term, Topic


def spend_support(who: Character, points: int) -> Character:
    if who.support < points:
        raise Refusal(
            f"{who.name} has {counted(who.support, 'point')} of Moral Support, not {points}."
        )
    return replace(who, support=who.support - points)


def raised_in(request: RollRequest) -> list[str]:
    """The traits of its pool that a point raises."""
    rolled = request.pool.traits
    raised = [name for name in RESISTING_TRAITS if name in rolled]
    if not raised and request.system is System.CLASSIC and "Willpower" in rolled:
        return ["Willpower"]
    return raised


def resist(who: Character, request: RollRequest, points: int) -> tuple[RollRequest, Character]:
    """The request as a roll to resist, with the points' dice; and who is left without them."""
    raised = raised_in(request)
    if points and not raised:
        raise Refusal("Moral Support helps only Resolve, Composure or a classic Willpower roll.")
    extra = tuple(Term(points, f"to {name}", Topic.MORAL_SUPPORT) for name in raised)
    purpose = request.purpose_after("to resist")
    request = replace(request, kinds=(RollKind.RESISTING,), purpose=purpose, extra=extra)
    return request, spend_support(who, points)
