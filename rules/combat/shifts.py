"""Changing form in a fight: as an action that is rolled, or at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.character import Character
from maple_shade.rules.combat import maulings, rolling
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Aside, Shifted
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.state import Action
from maple_shade.rules.effects import UNSEEN
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.resulting import PoolMoved
from maple_shade.rules.terms import Tally, Term, Topic


def is_free(who: Character, form: str) -> bool:
    return form == who.kind.breeds.get(who.breed) or form in who.kind.shifting.free_to


def successes_needed(who: Character, form: str) -> int:
    forms = who.kind.forms
    steps = abs(forms.index(form) - forms.index(who.form)) if who.form in forms else 1
    return 1 + steps * who.kind.shifting.per_step


def request_for(who: Character, action: Action) -> RollRequest | None:
    """None where it takes no roll."""
    if action.instant or not who.kind.shifting.roll:
        return None
    difficulty = who.book.forms[who.form or action.form].shift_difficulty
    return RollRequest(
        Pool.of(*who.kind.shifting.roll),
        difficulty=Tally.of(Term(difficulty, f"from {who.form} form", Topic.FORMS)),
        switches=action.switches,
        purpose=f"to shift to {action.form} form",
        extra=action.dice,
    )


class Shift(Maneuver):
    rolled = True
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        who, name = draft.who(actor), draft.name(actor)
        if action.form not in who.kind.forms:
            yield f"{name} has no {action.form} form."
        # An earlier shift may fail, so a second try at the same form is no mistake.
        elif action.form == who.form == maulings.foreseen(who, earlier).form:
            yield f"{name} is already in {action.form} form."
        elif action.instant and not is_free(who, action.form):
            if pool := who.kind.shifting.instant_with:
                yield from traits.short_of(replace(who, name=name), pool, 1)
            else:
                yield f"{name} has no way to shift at once. To take an action: +shift {action.form}"

    def describe(self, action: Action, name: Namer) -> str:
        return f"shift {action.form}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        who, unseen = draft.who(actor), draft.unlocated(actor)
        needed, request = successes_needed(who, action.form), request_for(who, action)
        if request and unseen:
            request = replace(request, title=UNSEEN, purpose="")
        rolled = rolling.roll(draft, actor, request) if request else None
        shifted = Shifted(actor, action.form, rolled, needed, action.instant)
        draft.events += [replace(shifted, form=""), Aside(shifted)] if unseen else [shifted]
        if action.instant and not is_free(who, action.form):
            pool = who.kind.shifting.instant_with
            draft.put(who := traits.spend(who, pool))
            draft.events.append(Aside(PoolMoved(actor, pool, False, 1, who.points(pool), True)))
        if shifted.worked:
            draft.put(replace(draft.who(actor), form=action.form))
        if draft.is_down(actor):
            draft.break_grips(actor)
