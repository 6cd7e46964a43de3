"""Who is up next in a fight, and what they can type."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from maple_shade.rules import gear, natural_weapons
from maple_shade.rules.combat import rounds, sides, teamwork
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.state import Kind
from maple_shade.rules.phrases import listed
from maple_shade.wording.blocks import Prompt

TAG = "[Combat]"
_MOST_NAMED = 6


@dataclass(frozen=True, slots=True)
class Cue:
    """What the fight is waiting for. Two are equal if nobody needs telling again."""

    round: int
    words: str
    for_fighters: tuple[int, ...] = field(default=(), compare=False)
    for_referee: bool = False
    """Whoever is moving the fight on."""

    @property
    def prompt(self) -> Prompt:
        return Prompt(f"{TAG} {self.words}")


def up_next(result: StepResult, context: Context) -> list[Prompt]:
    return [cue.prompt] if (cue := cue_after(result, context)) else []


def cue_after(result: StepResult, context: Context) -> Cue | None:
    return None if teamwork.cue_in(result.events) else cue_of(draft_after(result, context))


def draft_after(result: StepResult, context: Context) -> FightDraft:
    after = replace(context, characters={**context.characters, **result.characters})
    return FightDraft(result.fight, after)


def cue_of(draft: FightDraft) -> Cue | None:
    if not draft.round or not draft.fighters:
        return None
    slot = next(rounds.slots(draft), None) if draft.under_way else None
    standing = [key for key in draft.fighters if draft.standing(key)]
    if rounds.has_stopped(draft) or (not draft.under_way and _nothing_to_fight(draft, standing)):
        players = tuple(key for key in standing if not draft.fighters[key].npc)
        return Cue(draft.round, _offer_to_end(draft, standing), players, for_referee=True)
    if waiting := rounds.players_awaited(draft):
        return Cue(draft.round, _how_to_declare(draft, waiting[0]), (waiting[0],))
    if not draft.under_way:
        words = "Ready: +combat/resolve plays the round, +combat/next one slot."
        return Cue(draft.round, words, for_referee=True)
    if slot is None:
        words = "No slot is left: +combat/next begins the next round."
        return Cue(draft.round, words, for_referee=True)
    whose = f"{draft.name(slot.fighter)}{', with extra actions' if slot.extra else ''}"
    words = f"Next is {whose}: +combat/next or +combat/resolve. {_reactions(draft, slot.fighter)}"
    return Cue(draft.round, words, (slot.fighter,), for_referee=True)


def _nothing_to_fight(draft: FightDraft, standing: list[int]) -> bool:
    """Allies who go on declaring, as for first aid, are prompted again."""
    begun = any(draft.fighters[key].turn.declared for key in standing)
    return len(standing) < 2 or (not begun and sides.decided(draft))


def prompts(draft: FightDraft) -> Iterator[str]:
    """For one who asks how the fight stands."""
    if cue := cue_of(draft):
        waiting = [] if cue.for_referee else rounds.players_awaited(draft)
        yield f"Waiting for {_some(draft, waiting)}. {cue.words}" if waiting else cue.words


def _offer_to_end(draft: FightDraft, standing: list[int]) -> str:
    if not standing:
        return "Nobody is standing. +combat/end ends the fight."
    if len(standing) == 1:
        left = f"Only {draft.name(standing[0])} is standing."
    else:
        left = f"Only one side is standing: {sides.Sides(draft).name(standing[0])}."
    more = "+combat/next goes on" if draft.under_way else "others can +combat/join"
    return f"{left} +combat/end ends the fight, or {more}."


def _some(draft: FightDraft, fighters: list[int]) -> str:
    names = [draft.name(fighter) for fighter in fighters[:_MOST_NAMED]]
    more = len(fighters) - len(names)
    return listed([*names, f"{more} more"] if more else names)


def _how_to_declare(draft: FightDraft, fighter: int) -> str:
    state = draft.fighters[fighter]
    # Everyone reads this, so it names only the weapons that anyone can see.
    natural = [] if draft.unlocated(fighter) else [*natural_weapons.of_form(draft.who(fighter))]
    if state.held_by is not None:
        choices = "break free, clinch or pass"
    elif state.holding is not None:
        choices = listed([*natural, "hold", "clinch", "joint lock", "let go"], "or")
    elif all(draft.hidden_from(fighter, other) for other in draft.fighters if other != fighter):
        choices = "dodge, move to cover, flee or another action"
    else:
        verb = "shoot" if draft.who(fighter).using("firearm", "taser") else "attack"
        verbs = natural if natural and not draft.who(fighter).using(*gear.WEAPONS) else [verb]
        choices = f"{' or '.join(verbs)} <name>, dodge, flee or another action"
    return f"{draft.name(fighter)} can +declare {choices}."


def _reactions(draft: FightDraft, fighter: int) -> str:
    name = draft.name(fighter)
    state = draft.fighters[fighter]
    coming = [action for action in draft.actions(fighter) if action.pending]
    struggling = state.owed_escape or any(action.kind is Kind.BREAK_FREE for action in coming)
    if state.held_by is not None and not struggling:
        return f"{name} is held, and can first +abort break free."
    attacks = (action for action in coming if action.is_hostile and not action.tactic)
    lost = any(not draft.standing(action.target) for action in attacks)
    if lost and not draft.unlocated(fighter):
        return f"{name} has lost a target, and can first +retarget <name>."
    return "Before that, anyone can +abort <defense>."
