"""Declaring a defense. It is rolled when an attack comes, and not at its owner's slot."""

import re
from collections.abc import Iterator, Sequence

from maple_shade.rules.combat.defense import ABILITIES
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.maneuver import Maneuver, Namer, named_target, split_at, without
from maple_shade.rules.combat.state import SINGLE_DEFENSES, Action, Kind
from maple_shade.rules.names import choose, matching
from maple_shade.rules.refusal import Refusal

LONGEST_MIX = 10


class Defend(Maneuver):
    form = "[<name>]"
    rolled = True

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        name, means = split_at("with", words)
        target = named_target(draft, actor, without("against", name)) if name else None
        weapon = draft.who(actor).using("melee")
        if not means or (
            self.kind is Kind.PARRY and weapon and matching(means, [weapon.name, "Melee"])
        ):
            return Action(self.kind, target)
        ability = choose(means, ABILITIES[self.kind], f"way to {self.kind}")
        return Action(self.kind, target, ability=ability)

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if self.kind is Kind.PARRY and not draft.who(actor).using("melee"):
            yield f"{draft.name(actor)} wields no weapon to parry with. Try dodge or block."

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.note(Note.GUARDED, actor)


class Desperate(Defend):
    form = "[<defenses, in order>]"

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        typed = re.findall(r"[^ ,]+", re.sub(r"(?i)^defen[sc]e\b", "", words))
        if len(typed) > LONGEST_MIX:
            raise Refusal(f"List at most {LONGEST_MIX} defenses. The last one repeats.")
        mix = tuple(Kind(choose(word, SINGLE_DEFENSES, "defense")) for word in typed)
        return Action(self.kind, mix=mix)

    def describe(self, action: Action, name: Namer) -> str:
        return "desperate defense" + f" ({', '.join(action.mix)})" * bool(action.mix)
