"""Declaring a defense. It is rolled when an attack comes, and not at its owner's slot."""

from collections.abc import Iterator, Sequence

from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.state import Action, Kind


class Defend(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        who = draft.who(actor)
        drawn = (who.book.gear[one.weapon].kind for one in earlier if one.kind is Kind.WIELD)
        if self.kind is Kind.PARRY and not (who.using("melee") or "melee" in drawn):
            yield f"{draft.name(actor)} wields no weapon to parry with. Try dodge or block."

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.note(Note.GUARDED, actor)


class Desperate(Defend):
    def describe(self, action: Action, name: Namer) -> str:
        return f"desperate defense ({', '.join(action.mix)})" if action.mix else "desperate defense"
