"""Putting gear on, taking it in hand and putting it away, each as an action."""

from collections.abc import Iterator, Sequence

from maple_shade.rules import gear
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.state import Action, Kind

_NOTES = {Kind.WEAR: Note.WORE, Kind.WIELD: Note.WIELDED, Kind.STOW: Note.STOWED}


def out_of_reach(
    draft: FightDraft, actor: int, name: str, earlier: Sequence[Action] = ()
) -> list[str]:
    """Why they cannot lay hands on this item, if they cannot."""
    owned = sum(item.name == name for item in draft.who(actor).gear)
    thrown = draft.fighters[actor].thrown.count(name) + sum(
        other.kind is Kind.THROW and other.weapon == name for other in earlier
    )
    if owned > thrown + draft.fighters[actor].turn.dropped.count(name):
        return []
    if owned > thrown:
        return [f"{draft.name(actor)} has dropped the {name}, and can have it again next round."]
    gone = "will have thrown" if earlier else "has thrown"
    return [f"{draft.name(actor)} {gone if owned else 'no longer has'} the {name}."]


def ready(draft: FightDraft, actor: int, name: str) -> None:
    who = draft.who(actor)
    if not gear.in_use(who, name):
        draft.put(gear.use(who, gear.named(who, name)))


def put_away(draft: FightDraft, actor: int, name: str) -> None:
    who = draft.who(actor)
    if gear.in_use(who, name):
        draft.put(gear.put_away(who, gear.named(who, name)))


class ChangeGear(Maneuver):
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        who, name, item = draft.who(actor), draft.name(actor), action.weapon
        if self.kind is Kind.STOW:
            if not gear.in_use(who, item):
                yield f"{name} is not using the {item}."
        elif missing := out_of_reach(draft, actor, item, earlier):
            yield from missing
        elif (kind := who.book.gear[item].kind) == "tool":
            yield f"There is no need: carrying the {item} is enough."
        elif (verb := Kind.WEAR if kind in gear.WORN else Kind.WIELD) is not self.kind:
            yield f"For that, declare: {verb} {item}"
        elif gear.in_use(who, item):
            yield f"{name} is already using the {item}."

    def describe(self, action: Action, name: Namer) -> str:
        return f"{self.kind} {action.weapon}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        (put_away if self.kind is Kind.STOW else ready)(draft, actor, action.weapon)
        if not draft.unlocated(actor):
            draft.note(_NOTES[self.kind], actor, text=action.weapon)
