"""What the commands of a fight share."""

from maple_shade.commands.base import GameCommand
from maple_shade.rules.name_finder import Ids
from maple_shade.rules.names import fold
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import switches_from
from maple_shade.world.fights import records, roster
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.directory import Lineup
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Fight, Sheet

_NO_FIGHT = "There is no fight here. To begin one: +combat/start <names>"


class FightCommand(GameCommand):
    help_category = "Fights"
    open_to_runners = True

    @property
    def switches(self) -> Switches:
        return switches_from(self.chosen)

    def watched(self) -> Fight:
        self.actor.here()
        if not (fight := roster.fight_seen_by(self.actor)):
            raise Refusal(_NO_FIGHT)
        return fight

    def own(self) -> Fight:
        fight = self.watched()
        if self.actor.sheet.pk not in fight.fighter_ids:
            raise Refusal(f"{self.actor.sheet.name} is not in this fight. To be: +combat/join")
        return fight

    def refereed(self) -> Fight:
        """A fight that the typist has a say in."""
        return self.watched() if self.actor.is_storyteller else self.own()

    def lineup(self, people: list[Sheet], noun: str, unlisted: Ids | None = None) -> Lineup:
        """A storyteller can see behind any mask, and is not one of `all`."""
        me, storyteller = self.actor.sheet, self.actor.is_storyteller
        groups = {
            "npcs": [sheet for sheet in people if sheet.npc],
            "all": [
                sheet
                for sheet in people
                if not ((storyteller and sheet == me) or roster.is_spared(sheet))
            ],
        }
        unmasked = people if storyteller else [me]
        return Lineup(me, people, noun, unmasked=unmasked, unlisted=unlisted, groups=groups)

    def fighters(self, fight: Fight) -> Lineup:
        me = self.actor.sheet.pk
        located = records.draft_of(fight).true_names(me) if me in fight.fighter_ids else None
        return self.lineup(sheets.by_ids(fight.fighter_ids), "fighter", located)

    def addressed(self, fight: Fight, names: str) -> list[Sheet]:
        """Oneself; or for a storyteller, the fighters named."""
        if not names or fold(names) in ("me", fold(self.actor.sheet.name)):
            self.own()
            return [self.actor.sheet]
        self.actor.must_be(Role.STORYTELLER, "give orders to other fighters")
        return self.fighters(fight).several(names)

    def ordered(self, fight: Fight, names: str) -> list[Sheet]:
        """Those addressed for this turn, of whom a * leaves out any who cannot act."""
        named = self.addressed(fight, names)
        if "*" not in names:
            return named
        draft = records.draft_of(fight)
        return [sheet for sheet in named if not draft.unable(sheet.pk)] or named
