from django.core.exceptions import ValidationError
from evennia.accounts.accounts import DefaultAccount

from maple_shade.wording.names import unfit_name
from maple_shade.wording.player_text import escaped
from maple_shade.world import npcs


class MapleAccount(DefaultAccount):
    pass


class NameValidator:
    """An account's name becomes its character's, so it follows the same rules."""

    def __call__(self, name: str) -> None:
        if problems := unfit_name(name) or npcs.name_taken(name):
            raise ValidationError(escaped(problems[0]), code="invalid_name")
