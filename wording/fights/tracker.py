"""A fight at a glance, and the odds of an attack, as one viewer may see them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from maple_shade.rules import health
from maple_shade.rules.combat import opponents, sides, stun
from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.draft import Context, FightDraft
from maple_shade.rules.combat.forecast import Forecast
from maple_shade.rules.combat.state import CLOSE, Cover, Fighter, FightState
from maple_shade.rules.phrases import counted, listed
from maple_shade.wording.blocks import Block, Fields, Heading, Prompt, Table
from maple_shade.wording.fights.account import declaration_words, shock_words
from maple_shade.wording.fights.crowds import name_runs
from maple_shade.wording.fights.prompts import prompts
from maple_shade.wording.player_text import defused
from maple_shade.wording.rolls.lines import Sight, plan_rows, tally_words

_HEADER = ("Fighter", "Initiative", "Health", "Declared", "Effects")


class FighterRow(NamedTuple):
    name: str
    initiative: str
    health: str = ""
    declared: str = ""
    effects: str = "not located"


def title(draft: FightDraft) -> str:
    stage = "under way" if draft.under_way else "declaring"
    return f"Combat, round {draft.round}: {stage}" if draft.round else "Combat, before initiative"


def fighter_rows(draft: FightDraft, viewer: int | None, storyteller: bool) -> dict[int, FighterRow]:
    seen = _seen(draft, viewer, storyteller)
    return {
        key: _row(draft, fighter, seen, storyteller or key == viewer)
        for key, fighter in draft.fighters.items()
    }


def tracker(
    fight: FightState, context: Context, viewer: int | None, storyteller: bool = False
) -> list[Block]:
    """The fight at a glance. Only their own initiative is spelt out for a player."""
    draft = FightDraft(fight, context)
    notes = [
        ("Sides", sides_words(draft)),
        ("Ranges", "; ".join(_ranges(draft, _seen(draft, viewer, storyteller)))),
    ]
    if draft.fighters and not opponents.dissenters(draft):
        notes.append(("Waived", "the multiple opponents rule"))
    sight = Sight.STORYTELLER if storyteller else Sight.ROLLER
    notes += [
        (f"{draft.name(one.id)}'s initiative", tally_words(one.initiative, sight))
        for one in draft.fighters.values()
        if one.initiative.terms and (storyteller or one.id == viewer)
    ]
    table = Table(_HEADER, list(fighter_rows(draft, viewer, storyteller).values()))
    return [Heading(title(draft)), table, Fields(notes), *map(Prompt, prompts(draft))]


def sides_words(draft: FightDraft) -> str:
    """Empty while nobody is known to be with anybody."""
    named = sides.side_names(draft)
    members = defaultdict[str, list[str]](list)
    for fighter in sorted(draft.fighters.values(), key=lambda one: one.joined):
        members[named[fighter.id]].append(draft.name(fighter.id))
    alone = members.pop("", [])
    teams = [
        name_runs(names) if side == sides.side_of(names[0]) else f"{side} ({name_runs(names)})"
        for side, names in members.items()
    ]
    return defused(" against ".join([*teams, *alone])) if teams else ""


def hit_odds(forecast: Forecast, context: Context) -> list[Block]:
    odds, sight = forecast.odds, Sight.ROLLER
    needed = range(2, min(len(odds.counts), 6))
    rows = [
        *plan_rows(forecast.plan, sight),
        ("To hit", f"{odds.success:.1%}, before any defense"),
        ("Botch", f"{odds.disaster:.1%}"),
        *(
            (f"{count} or more", f"{odds.at_least(count):.1%}, to beat a defense of {count - 1}")
            for count in needed
        ),
    ]
    return [Heading(f"Odds to {describe(forecast.action, context.name)}"), Fields(rows)]


def shift_odds(forecast: Forecast, needed: int) -> list[Block]:
    rows = [
        *plan_rows(forecast.plan, Sight.ROLLER),
        ("Needs", counted(needed, "success")),
        ("It works", f"{forecast.odds.at_least(needed):.1%}"),
    ]
    return [Heading(f"Odds to shift to {forecast.action.form} form in a fight"), Fields(rows)]


def _seen(draft: FightDraft, viewer: int | None, storyteller: bool) -> set[int]:
    return {key for key in draft.fighters if storyteller or not draft.hidden_from(viewer, key)}


def _row(draft: FightDraft, fighter: Fighter, seen: set[int], in_full: bool) -> FighterRow:
    initiative = str(fighter.initiative.total) if fighter.initiative.terms else ""
    if fighter.id not in seen:
        return FighterRow(draft.name(fighter.id), initiative)
    return FighterRow(
        draft.name(fighter.id),
        initiative,
        (health.state if in_full else health.seen_state)(draft.who(fighter.id)),
        _declared(draft, fighter),
        ", ".join(_effects(draft, fighter, seen)),
    )


def _declared(draft: FightDraft, fighter: Fighter) -> str:
    turn = fighter.turn
    left = declaration_words([action for action in turn.actions if not action.spent], draft.name)
    if turn.declared or not draft.round:
        return left or ("done" if turn.declared else "")
    if draft.under_way or draft.unable(fighter.id):
        return "cannot act"
    undeclared = "acts by itself" if fighter.npc else "awaited"
    return f"{undeclared}; {left}" if left else undeclared


def _effects(draft: FightDraft, fighter: Fighter, seen: set[int]) -> Iterator[str]:
    if draft.is_down(fighter.id):
        yield "down"
        return
    if seekers := [other for other in fighter.unlocated_by if other in draft.fighters]:
        yield f"hidden from {listed(map(draft.name, seekers))}"
    # The first form is the one that passes for anybody's.
    if (who := draft.who(fighter.id)).form in who.kind.forms[1:]:
        yield f"{who.form} form"
    if fighter.stun:
        yield f"stunned through round {stun.stunned_through(fighter, draft.round)}"
    for shock in fighter.shocks:
        yield f"tasered: {shock_words(shock)}"
    if fighter.held_by is not None:
        yield f"held by {draft.name(fighter.held_by)}"
    if fighter.turn.fleeing:
        yield "fleeing"
    if fighter.turn.sitting_out:
        yield "just back"
    if fighter.owed_escape:
        yield "about to struggle"
    if fighter.holding is not None:
        yield f"holding {draft.name(fighter.holding)}"
    if fighter.aimed_turns and fighter.aiming_at in draft.fighters:
        yield f"aiming at {draft.name(fighter.aiming_at)} ({counted(fighter.aimed_turns, 'turn')})"
    if fighter.cover is not Cover.NONE:
        yield fighter.cover
    if backs := [other for other in fighter.behind if other in seen]:
        yield f"behind {listed(map(draft.name, backs))}"
    if shield := draft.who(fighter.id).using("shield"):
        yield shield.name
    if fighter.turn.opponents > 1:
        yield counted(fighter.turn.opponents, "opponent")
    if fighter.reflex:
        yield f"reflex {fighter.reflex.kind}"


def _ranges(draft: FightDraft, seen: set[int]) -> Iterator[str]:
    unseen = draft.fighters.keys() - seen
    seen = {key for key in seen if draft.fighters[key].beside not in unseen}
    for fighter in draft.fighters.values():
        if fighter.id in seen and fighter.apart > CLOSE:
            yield f"{draft.name(fighter.id)} is {counted(fighter.apart, 'yard')} off"
    for pair, gap in draft.gaps.items():
        if pair <= seen:
            yield f"{draft.name(gap.one)} to {draft.name(gap.other)}, {counted(gap.yards, 'yard')}"
