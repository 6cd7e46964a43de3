"""One attack, as its defense, damage and soak all need to see it."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from maple_shade.rules import gear, natural_weapons
from maple_shade.rules.character import Character, Harm
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import CLOSE_ATTACKS, Action, Kind
from maple_shade.rules.results import Quality
from maple_shade.rules.tables import Gear, NaturalWeapon


@dataclass(frozen=True, slots=True)
class Injury:
    """Damage on its way to someone, whatever it comes of."""

    target: int
    harm: Harm
    dealer: int | None = None
    silver: bool = False
    ranged: bool = False
    taser: bool = False
    soakable: bool = True
    dealt_as: Harm | None = None
    """What it would be to anybody, if the target's nature makes it something else."""

    @property
    def seems(self) -> Harm:
        """What onlookers are told that it is."""
        return self.dealt_as or self.harm

    @classmethod
    def of(
        cls, victim: Character, harm: Harm, qualities: Collection[Quality], dealer: int | None
    ) -> "Injury":
        silver, bullet, usual = Quality.SILVER in qualities, Quality.BULLET in qualities, harm
        if (silver and victim.kind.silver_bane) or (
            Quality.FIRE in qualities and victim.kind.undead
        ):
            harm = Harm.AGGRAVATED
        elif bullet and victim.kind.undead and harm is Harm.LETHAL:
            harm = Harm.BASHING
        soakable = Quality.UNSOAKABLE not in qualities
        dealt_as = None if harm is usual else usual
        return cls(victim.id, harm, dealer, silver, bullet, soakable=soakable, dealt_as=dealt_as)


@dataclass(frozen=True, slots=True)
class Blow:
    attacker: int
    target: int
    action: Action
    weapon: Gear | None
    injury: Injury
    natural: NaturalWeapon | None = None

    @classmethod
    def of(cls, draft: FightDraft, attacker: int, action: Action) -> "Blow":
        assert action.target is not None
        victim = draft.who(action.target)
        if action.any_natural:
            best = natural_weapons.best(natural_weapons.bared(draft.who(attacker)))
            action = replace(action, natural=best)
        if action.natural:
            natural = natural_weapons.held_by(draft.who(attacker))[action.natural]
            injury = Injury(victim.id, natural.harm, attacker)
            return cls(attacker, victim.id, action, None, injury, natural)
        weapon = victim.book.gear[action.weapon] if action.weapon else None
        return cls(
            attacker,
            victim.id,
            action,
            weapon,
            _injury(victim, draft.who(attacker), action, weapon),
        )

    @property
    def harm(self) -> Harm:
        return self.injury.harm

    @property
    def close(self) -> bool:
        return not self.injury.ranged

    @property
    def bullet(self) -> bool:
        return self.weapon is not None and self.weapon.kind == "firearm"


def _injury(victim: Character, attacker: Character, action: Action, weapon: Gear | None) -> Injury:
    lethal = not weapon.bashing if weapon else action.kind is Kind.JOINT_LOCK
    bullet = weapon is not None and weapon.kind == "firearm"
    silver = (weapon and weapon.silver) or (bullet and gear.has_silver_rounds(attacker))
    qualities = [Quality.SILVER] if silver else []
    qualities += [Quality.BULLET] if bullet else []
    injury = Injury.of(victim, Harm.LETHAL if lethal else Harm.BASHING, qualities, attacker.id)
    taser = weapon is not None and weapon.kind == "taser"
    return replace(injury, ranged=action.kind not in CLOSE_ATTACKS, taser=taser)
