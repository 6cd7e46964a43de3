"""Which traits are whose, worked out once for a rulebook."""

from collections import defaultdict
from collections.abc import Mapping

from maple_shade.rules.creature_tables import Creature
from maple_shade.rules.tables import Trait


class CreatureIndex:
    def __init__(self, creatures: Mapping[str, Creature], traits: Mapping[str, Trait]) -> None:
        groups: dict[str, list[str]] = defaultdict(list)
        for row in traits.values():
            groups[row.group].append(row.name)
        self.section_of: dict[str, dict[str, str]] = {}
        """For each creature, the section in which each of its traits stands."""
        self.owners: dict[str, list[str]] = {}
        """The creatures that can take each trait. One that anybody can take is left out."""
        for name, creature in creatures.items():
            self.section_of[name] = {
                trait: title
                for title, section in creature.sections.items()
                for trait in (*section.traits, *groups[title])
            }
            own = (*self.section_of[name], *creature.traits, *creature.pools, *creature.maxima)
            for trait in dict.fromkeys(own):
                if not (traits[trait].start or traits[trait].for_anyone):
                    self.owners.setdefault(trait, []).append(name)
