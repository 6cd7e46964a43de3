"""What the commands of a fight share."""

from maple_shade.commands.base import GameCommand
from maple_shade.rules.names import fold, pick
from maple_shade.rules.phrases import quoted
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.syntax.rolls import switches_from
from maple_shade.world.fights import roster, turns
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.directory import MOST_NAMES
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Fight, Sheet

_NO_FIGHT = "There is no fight here. To begin one: +combat/start <names>"


def _each_word(people: list[Sheet], typed: str) -> list[Sheet]:
    """Whole names with no commas between them, or else nobody."""
    named = {fold(sheet.shown_name): sheet for sheet in people}
    words = [fold(word) for word in typed.split()]
    return [named[word] for word in words] if all(word in named for word in words) else []


class FightCommand(GameCommand):
    help_category = "Fights"
    open_to_runners = True

    @property
    def switches(self) -> Switches:
        return switches_from(self.chosen)

    def watched(self) -> Fight:
        self.actor.here()
        if not (fight := roster.watched_by(self.actor)):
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

    def fighter(self, fight: Fight, typed: str) -> Sheet:
        if self.actor.sheet.pk in fight.fighter_ids:
            typed = turns.by_shown_names(fight, self.actor.sheet.pk, typed)
        return self.one_of(sheets.by_ids(fight.fighter_ids), typed, "fighter")

    def one_of(self, people: list[Sheet], typed: str, noun: str) -> Sheet:
        if fold(typed) == "me" and self.actor.sheet in people:
            return self.actor.sheet
        named = {sheet.shown_name: sheet for sheet in people}
        known = (one for one in people if self.actor.is_storyteller or one == self.actor.sheet)
        return pick(typed, named | {sheet.name: sheet for sheet in known}, noun)

    def group(self, people: list[Sheet], typed: str, noun: str) -> list[Sheet]:
        """Names with commas between them. `Thug*` and `npcs` each stand for several."""
        if typed.count(",") >= MOST_NAMES:
            raise Refusal(f"Name at most {MOST_NAMES} at once.")
        found, problems = list[Sheet](), list[str]()
        for name in filter(None, map(str.strip, typed.split(","))):
            try:
                found += self._several(people, name) or [self.one_of(people, name, noun)]
            except Refusal as refusal:
                spaced = _each_word(people, name)
                found += spaced
                problems += () if spaced else refusal.reasons
        refuse_if_any(problems if found or problems else [f"Name a {noun}."])
        return list(dict.fromkeys(found))

    def _several(self, people: list[Sheet], typed: str) -> list[Sheet]:
        if fold(typed) == "npcs":
            return [sheet for sheet in people if sheet.npc]
        if fold(typed) == "all":
            running_it = self.actor.sheet if self.actor.is_storyteller else None
            return [sheet for sheet in people if sheet != running_it]
        if not typed.endswith("*"):
            return []
        start = fold(typed.rstrip("*"))
        if alike := [sheet for sheet in people if fold(sheet.shown_name).startswith(start)]:
            return alike
        raise Refusal(f"Nobody's name fits {quoted(typed)}.")

    def ordered(self, fight: Fight, names: str) -> list[Sheet]:
        """Oneself; or for a storyteller, the fighters named."""
        if not names or fold(names) in ("me", fold(self.actor.sheet.name)):
            self.own()
            return [self.actor.sheet]
        self.actor.must_be(Role.STORYTELLER, "give orders to other fighters")
        return self.group(sheets.by_ids(fight.fighter_ids), names, "fighter")
