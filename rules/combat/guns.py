"""Firing a gun, the rounds that it uses, and reloading."""

from collections.abc import Iterator, Sequence

from maple_shade.rules import gear
from maple_shade.rules.character import Character
from maple_shade.rules.combat import equipping
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.combat.strikes import Strike
from maple_shade.rules.phrases import counted


def _left_after(who: Character, gun: str, actions: Sequence[Action]) -> int:
    """The rounds that will be in the gun once these are done."""
    book, left = who.book, gear.rounds_left(who.book, gear.named(who, gun))
    for action in actions:
        if action.weapon != gun:
            continue
        if action.kind is Kind.RELOAD:
            left = book.gear[gun].magazine
        elif action.kind is Kind.FULL_AUTO:
            left = 0
        elif action.kind is Kind.BURST:
            left -= book.maneuvers[Kind.BURST].rounds
        elif action.kind is Kind.SHOOT and book.settings.count_rounds:
            left -= 1
    return max(0, left)


def _rounds_needed(who: Character, action: Action) -> int:
    if action.kind is Kind.FULL_AUTO:
        return -(-who.book.gear[action.weapon].magazine // 2)
    return who.book.maneuvers[Kind.BURST].rounds if action.kind is Kind.BURST else 1


class Fire(Strike):
    """A single shot, a burst or full auto."""

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        yield from super().objections(draft, actor, action, earlier)
        who, gun = draft.who(actor), action.weapon
        if not who.carries(gun):
            return
        if self.kind is not Kind.SHOOT and not who.book.gear[gun].automatic:
            yield f"The {gun} fires only single shots."
        elif who.book.gear[gun].magazine:
            left, needed = _left_after(who, gun, earlier), _rounds_needed(who, action)
            has = "will have" if earlier else "has"
            if not left:
                yield f"The {gun} {has} no rounds left. It takes reload first."
            elif left < needed:
                yield (
                    f"The {gun} {has} {counted(left, 'round')} left, and {self.kind} needs "
                    f"{needed}. It takes reload first."
                )

    def ready(self, draft: FightDraft, actor: int, action: Action) -> None:
        super().ready(draft, actor, action)
        who = draft.who(actor)
        draft.put(gear.loaded(who, action.weapon, _left_after(who, action.weapon, [action])))


class Reload(Maneuver):
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        who, gun = draft.who(actor), action.weapon
        if missing := equipping.out_of_reach(draft, actor, gun):
            yield from missing
        elif _left_after(who, gun, earlier) >= who.book.gear[gun].magazine:
            yield f"The {gun} is fully loaded."

    def describe(self, action: Action, name: Namer) -> str:
        return f"reload {action.weapon}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        who = draft.who(actor)
        draft.put(gear.loaded(who, action.weapon, who.book.gear[action.weapon].magazine))
        if not draft.unlocated(actor):
            draft.note(Note.RELOADED, actor, text=action.weapon)
