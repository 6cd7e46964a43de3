"""A fight's buttons that declare nothing: reacting, what takes no action, and moving it on."""

from collections.abc import Iterator

from maple_shade.rules import combat, powers
from maple_shade.rules.combat import rounds, shifts, sides, using
from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import DEFENSES, Action, Kind
from maple_shade.rules.phrases import counted
from maple_shade.rules.plans import Switches
from maple_shade.world import tactics
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Fight
from maple_shade.world.panel import declarations, powers_part
from maple_shade.world.panel.buttons import Button, Group, Occasion
from maple_shade.world.panel.declarations import allowed


def besides_declaring(
    actor: Actor, fight: Fight, draft: FightDraft, occasion: Occasion
) -> Iterator[Button]:
    me = actor.sheet.pk
    yield from _moving_on(actor, fight, draft, occasion)
    if me not in draft.fighters:
        return
    if draft.round or str(me) in fight.free_turns:
        yield from _instant_shifts(draft, me, occasion)
        yield from _reflexive_powers(actor, draft, occasion)
    # An abort takes a roll or Willpower, which would be wasted while a change of mind is free.
    if draft.fighters[me].turn.declared and not declarations.may_change(draft, me):
        yield from _aborts(draft, me, occasion)
    if draft.under_way:
        yield from _new_targets(draft, me, occasion)


def _moving_on(
    actor: Actor, fight: Fight, draft: FightDraft, occasion: Occasion
) -> Iterator[Button]:
    me = actor.sheet.pk
    if not (me in draft.fighters or actor.is_storyteller):
        yield joining(actor, (fight.pk,))
    elif turns := fight.free_turns.get(str(me)):
        question = f"Give up {counted(turns, 'free turn')}, and roll initiative?"
        yield Button("Roll initiative", "+combat/next", occasion, "more", question)
    elif draft.round:
        decided = sides.decided(draft)
        if decided and me not in fight.for_ending:
            yield Button("End the fight", "+combat/end", occasion)
        if not rounds.players_awaited(draft):
            place = (*occasion, draft.under_way and next(rounds.slots(draft), None))
            group: Group = "more" if decided and not draft.under_way else "main"
            yield Button("Resolve the round", "+combat/resolve", place, group)
            yield Button("Next slot", "+combat/next", place, group)


def joining(actor: Actor, state: tuple[object, ...]) -> Button:
    attempt, question = tactics.attempt_in(actor.here()), ""
    if attempt and attempt.completes_at and actor.sheet.pk in attempt.actor_ids:
        question = f"Join the fight? It breaks off your work on the {attempt.tactic}."
    return Button("Join the fight", "+combat/join", (*state, question), question=question)


def _aborts(draft: FightDraft, me: int, occasion: Occasion) -> Iterator[Button]:
    state = (*occasion, draft.fighters[me].turn.abort_failed)
    for kind in (Kind.BREAK_FREE, *DEFENSES):
        label = f"Abort to {describe(Action(kind), draft.name)}"
        if allowed(draft, combat.abort, me, Action(kind)):
            yield Button(label, f"+abort {kind}", state, "defense" if draft.under_way else "more")
        paid = Action(kind, switches=Switches(willpower=True))
        if kind in DEFENSES and allowed(draft, combat.abort, me, paid):
            question = f"{label}? It costs 1 Willpower, in place of the roll."
            yield Button(f"{label} (1 Willpower)", f"+abort/wp {kind}", state, "more", question)


def _new_targets(draft: FightDraft, me: int, occasion: Occasion) -> Iterator[Button]:
    for target in declarations.opponents(draft, me):
        if allowed(draft, combat.retarget, me, target):
            name = draft.name(target)
            yield Button(f"Turn on {name}", f"+retarget {name}", occasion, "more")


def _instant_shifts(draft: FightDraft, me: int, occasion: Occasion) -> Iterator[Button]:
    who = draft.who(me)
    for form in who.kind.forms:
        if not allowed(
            draft, combat.shift_at_once, [(me, Action(Kind.SHIFT, form=form, instant=True))]
        ):
            continue
        pool = "" if shifts.is_free(who, form) else who.kind.shifting.instant_with
        label = f"Shift {form} now ({f'1 {pool}' if pool else 'free'})"
        question = f"{label}?" if pool == "Willpower" else ""
        yield Button(label, f"+shift/now {form}", (*occasion, who.form), "more", question)


def _reflexive_powers(actor: Actor, draft: FightDraft, occasion: Occasion) -> Iterator[Button]:
    me = actor.sheet.pk
    for power in (one for one in powers.known_by(draft.who(me)) if one.row.reflexive):
        target = declarations.chosen_target(actor, draft, occasion)
        for whom in powers_part.subjects_of(power, me, target):
            if allowed(draft, combat.use_at_once, me, using.action_for(draft, me, power, whom)):
                words = power.name if whom == me else f"{power.name} on {draft.name(whom)}"
                question = powers_part.question_for(power)
                yield Button(f"Use {words}", f"+use {words}", occasion, "more", question)
