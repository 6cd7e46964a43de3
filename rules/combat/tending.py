"""Giving first aid, and pulling a stake out. Both can be done apart from a fight too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import health, lasting
from maple_shade.rules.character import Character, Fate, Harm, Lasting
from maple_shade.rules.combat import figures, rolling
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Note, Treated
from maple_shade.rules.combat.maneuver import Maneuver
from maple_shade.rules.combat.movement import beyond
from maple_shade.rules.combat.state import CLOSE, Action, FightState
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.terms import Topic

_TREATED = Lasting("first aid", (), rule=Topic.MANEUVERS)


def request_for(draft: FightDraft, medic: int, action: Action) -> RollRequest:
    book = draft.who(medic).book
    return RollRequest(
        Pool.of("Intelligence", "Medicine"),
        difficulty=rolling.standard(Topic.MANEUVERS).plus(*figures.difficulty(book, action)),
        switches=action.switches,
        purpose="to give first aid",
        extra=(*action.dice, *figures.dice(book, action)),
    )


def _was_treated(who: Character) -> bool:
    return any((one.name, one.rule) == (_TREATED.name, _TREATED.rule) for one in who.lasting)


class FirstAid(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        assert action.target is not None
        patient, name = draft.who(action.target), draft.name(action.target)
        again = any((one.kind, one.target) == (self.kind, action.target) for one in earlier)
        if patient.fate is Fate.DEAD:
            yield f"{name} is dead."
        elif not patient.wounds.total:
            yield f"{name} is unhurt."
        elif again or _was_treated(patient):
            yield f"{name} can have first aid only once a scene."
        if action.target != actor:
            yield from beyond(draft, actor, action, earlier, CLOSE, "reach")

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        assert action.target is not None
        rolled = rolling.roll(draft, actor, request_for(draft, actor, action))
        before = patient = draft.who(action.target)
        if rolled.successes:
            if patient.wounds.bashing:
                patient = replace(health.heal(patient, Harm.BASHING, 1), fate=patient.fate)
            if patient.fate is Fate.DYING and patient.kind.body == "mortal":
                patient = replace(patient, stabilized=True)
        mark = lasting.for_a_scene(_TREATED, draft.context.now)
        draft.put(replace(patient, lasting=(*patient.lasting, mark)))
        healed, dying = patient.wounds != before.wounds, health.as_seen(patient).fate is Fate.DYING
        draft.events.append(
            Treated(actor, patient.id, rolled, healed, health.seen_state(patient), dying)
        )


class Unstake(Maneuver):
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        assert action.target is not None
        yield from _not_staked(draft, action.target)
        yield from beyond(draft, actor, action, earlier, CLOSE, "reach")

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        assert action.target is not None
        draft.put(replace(draft.who(action.target), staked=False))
        draft.note(Note.UNSTAKED, action.target, actor)


def unstake(fight: FightState, context: Context, victim: int) -> StepResult:
    """A storyteller's ruling that the stake is out, which takes nobody's action."""
    draft = FightDraft(fight, context)
    refuse_if_any(_not_staked(draft, victim))
    draft.put(replace(draft.who(victim), staked=False))
    draft.note(Note.STAKE_OUT, victim)
    return draft.result()


def _not_staked(draft: FightDraft, victim: int) -> Iterator[str]:
    if not draft.who(victim).staked:
        yield f"No stake holds {draft.name(victim)}."
