"""Who is with whom: as it was named, or else as it shows in who attacks whom."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.state import FightState
from maple_shade.rules.names import fold


class Sides:
    """The fighters, grouped. No guess puts two together who have attacked each other."""

    def __init__(self, draft: FightDraft) -> None:
        self._draft = draft
        self._foes = _foes_in(draft)
        self._with = {key: frozenset([key]) for key in self._foes}
        self._clash = cache(self._clashing)
        fighters = draft.fighters.values()
        for name in {fold(one.side) for one in fighters if one.side}:
            members = frozenset(one.id for one in fighters if fold(one.side) == name)
            self._with |= dict.fromkeys(members, members)
        # Those who share an enemy are allies. So, failing that, are all players, and all NPCs.
        for foes in self._foes.values():
            self._unite(sorted(foes))
        players = [one.id for one in fighters if not one.npc]
        if 0 < len(players) < len(fighters):
            self._unite(players)
            self._unite(one.id for one in fighters if one.npc)

    def _unite(self, keys: Iterable[int]) -> None:
        united = frozenset[int]()
        for key in keys:
            if key not in united and not self._clash(united, self._with[key]):
                united |= self._with[key]
        self._with |= dict.fromkeys(united, united)

    def _clashing(self, ours: frozenset[int], theirs: frozenset[int]) -> bool:
        if self._name_of(ours) and self._name_of(theirs):
            return True
        return any(self._foes[key] & ours for key in theirs)

    def _name_of(self, members: frozenset[int]) -> str:
        fighters = self._draft.fighters
        return min(
            (fighters[key].side for key in members & fighters.keys() if fighters[key].side),
            default="",
        )

    def allied(self, one: int, other: int) -> bool:
        return other in self._with[one] and other not in self._foes[one]

    def opposed(self, one: int, other: int) -> bool:
        """Stronger than not being allies, which a bystander is not either."""
        if other in self._with[one]:
            return other in self._foes[one]
        return self._clash(self._with[one], self._with[other])

    def has_had_opponents(self, fighter: int) -> bool:
        return any(self.opposed(fighter, other) for other in self._with)

    def standing_against(self, fighter: int) -> list[int]:
        draft = self._draft
        return [key for key in draft.fighters if draft.standing(key) and self.opposed(fighter, key)]

    def name(self, fighter: int) -> str:
        """Empty for one who stands alone, on no named side."""
        members = self._with[fighter]
        present = [one for one in self._draft.fighters.values() if one.id in members]
        first = min(present, key=lambda one: one.joined)
        guessed = side_of(self._draft.name(first.id)) if len(present) > 1 else ""
        return self._name_of(members) or guessed


def side_of(name: str) -> str:
    return f"{name}'s side"


def _foes_in(draft: FightDraft) -> dict[int, set[int]]:
    """With those who have gone, since who fought them still tells who is with whom."""
    foes: dict[int, set[int]] = {key: set() for key in draft.fighters}
    for fighter in draft.fighters.values():
        # What an unlocated fighter has declared is a secret.
        declared = () if draft.unlocated(fighter.id) else fighter.turn.actions
        targets = (action.target for action in declared if action.is_hostile)
        for other in filter(None, (*fighter.foes, *targets)):
            foes[fighter.id].add(other)
            foes.setdefault(other, set()).add(fighter.id)
    return foes


def take_sides(
    fight: FightState, context: Context, named: Mapping[str, Sequence[int]]
) -> StepResult:
    """The name "" leaves it to the game to tell."""
    draft = FightDraft(fight, context)
    for side, fighters in named.items():
        draft.require(*fighters)
        for fighter in fighters:
            draft.change(fighter, side=side)
    return draft.result()


def side_names(draft: FightDraft) -> dict[int, str]:
    sides = Sides(draft)
    return {key: sides.name(key) for key in draft.fighters}


def targets_for(draft: FightDraft, fighter: int) -> list[int]:
    """Whom they could attack: their last target, other opponents, bystanders and then allies."""
    sides, quarry = Sides(draft), draft.fighters[fighter].quarry
    seen = (key for key in draft.fighters if not draft.hidden_from(fighter, key))
    return sorted(
        (key for key in seen if key != fighter and draft.standing(key)),
        key=lambda key: (
            sides.allied(fighter, key),
            not sides.opposed(fighter, key),
            key != quarry,
        ),
    )


def decided(draft: FightDraft) -> bool:
    """Whether nobody is left standing but one side."""
    standing = [key for key in draft.fighters if draft.standing(key)]
    sides = Sides(draft)
    return all(sides.allied(one, other) for one in standing for other in standing)


def winners(draft: FightDraft) -> list[int]:
    """Those still standing, whose side's opponents are all down or gone."""
    sides = Sides(draft)
    by_arrival = sorted(draft.fighters.values(), key=lambda one: one.joined)
    return [
        one.id
        for one in by_arrival
        if draft.standing(one.id)
        and sides.has_had_opponents(one.id)
        and not sides.standing_against(one.id)
    ]
