"""Throwing a casting's dice, once or as a ritual, and what they bring on the caster."""

from dataclasses import dataclass

from maple_shade.rules import extended, magic
from maple_shade.rules.castings import Casting
from maple_shade.rules.combat import rolling
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Aside, Cast, Rolled
from maple_shade.rules.magic_tables import Spells
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Verdict
from maple_shade.rules.power_rows import Power
from maple_shade.rules.resulting import Affected


@dataclass(frozen=True, slots=True)
class Effort:
    """All the rolls for one use of a power."""

    rolls: tuple[Rolled, ...] = ()
    goal: int = 0

    @property
    def total(self) -> int:
        return sum(one.successes for one in self.rolls)

    @property
    def botched(self) -> bool:
        return any(one.roll.verdict is Verdict.BOTCH for one in self.rolls)

    @property
    def tainted(self) -> bool:
        return any(magic.is_tainted(one.roll) for one in self.rolls)

    @property
    def successes(self) -> int:
        """Those that its results count."""
        if not self.rolls:
            return 1
        if not self.goal:
            return self.total
        # Or twenty rolls would make any rote's results as great as one liked.
        most = max(1, self.rolls[0].roll.plan.dice.total)
        return min(self.total, most) if self.total >= self.goal else 0


def throw(draft: FightDraft, actor: int, request: RollRequest, casting: Casting | None) -> Effort:
    if not (casting and casting.goal):
        return Effort((rolling.roll(draft, actor, request),))
    most = casting.most_rolls if rolling.plan(draft, actor, request).dice.total > 0 else 1
    first = len(draft.rolls)
    extended.roll_toward(
        casting.goal, most, request, lambda one: rolling.roll(draft, actor, one).roll
    )
    return Effort(tuple(draft.rolls[first:]), casting.goal)


def settle(draft: FightDraft, actor: int, power: Power, casting: Casting, effort: Effort) -> None:
    """Give the caster any backlash, and their own account of what was cast."""
    who, earned, trait, alarming = draft.who(actor), 0, "", False
    if isinstance(power.magic, Spells) and (effort.botched or effort.successes):
        earned, trait = magic.backlash(power, casting.manner, effort.botched), power.magic.backlash
        alarming = earned >= power.magic.told_at
    if earned:
        draft.put(who := magic.with_more(who, trait, earned))
    held = who.rating(trait) if earned else 0
    name = casting.in_full(power.name)
    draft.events.append(Cast(actor, name, effort.rolls, trait, earned, held, alarming))


def hush(draft: FightDraft, since: int) -> None:
    """What it leaves on someone bears its name, so only they and storytellers hear of that."""
    told = draft.events[since:]
    draft.events[since:] = [Aside(one) if isinstance(one, Affected) else one for one in told]
