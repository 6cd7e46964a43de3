from typing import Any

from django.core.exceptions import ValidationError
from evennia.accounts.accounts import DefaultAccount

from maple_shade.wording.names import unfit_name
from maple_shade.wording.player_text import clean, escaped
from maple_shade.world import npcs
from maple_shade.world.recording import Thing


class MapleAccount(DefaultAccount):
    def create_character(self, *args: Any, **options: Any) -> tuple[Thing, list[str]]:
        """charcreate takes any name, where the account's own has been checked already."""
        name = str(options.get("key", self.key))
        if name != self.key and (problems := _unusable(name)):
            return None, problems
        made: tuple[Thing, list[str]] = super().create_character(*args, **options)
        return made


class NameValidator:
    """An account's name becomes its character's, so it follows the same rules."""

    def __call__(self, name: str) -> None:
        if problems := _unusable(name):
            raise ValidationError(problems[0], code="invalid_name")


def _unusable(name: str) -> list[str]:
    return [escaped(clean(problem)) for problem in unfit_name(name) or npcs.name_taken(name)]
