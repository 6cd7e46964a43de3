"""One attack, as its defense, damage and soak all need to see it."""

from dataclasses import dataclass

from maple_shade.rules.character import Character, Harm
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import CLOSE_ATTACKS, Action, Kind
from maple_shade.rules.tables import Gear


@dataclass(frozen=True, slots=True)
class Blow:
    attacker: int
    target: int
    action: Action
    weapon: Gear | None
    harm: Harm

    @classmethod
    def of(cls, draft: FightDraft, attacker: int, action: Action) -> "Blow":
        assert action.target is not None
        victim = draft.who(action.target)
        weapon = victim.book.gear[action.weapon] if action.weapon else None
        return cls(attacker, action.target, action, weapon, _harm(victim, action, weapon))

    @property
    def close(self) -> bool:
        return self.action.kind in CLOSE_ATTACKS

    @property
    def bullet(self) -> bool:
        return self.weapon is not None and self.weapon.kind == "firearm"

    @property
    def taser(self) -> bool:
        return self.weapon is not None and self.weapon.kind == "taser"


def _harm(victim: Character, action: Action, weapon: Gear | None) -> Harm:
    if weapon is None:
        return Harm.LETHAL if action.kind is Kind.JOINT_LOCK else Harm.BASHING
    if weapon.silver and victim.kind.silver_bane:
        return Harm.AGGRAVATED
    bashing = weapon.bashing or (weapon.kind == "firearm" and victim.kind.undead)
    return Harm.BASHING if bashing else Harm.LETHAL
