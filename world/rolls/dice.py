"""Each roller's dice: fair, unless a rehearsal has loaded them."""

from collections.abc import Sequence

from maple_shade.rules.dice import Dice, FairDice, LoadedDice
from maple_shade.world import house_rules
from maple_shade.world.models import DiceLoad, Sheet


class _RehearsalDice:
    """Kept in the database, so that a refusal or a crash gives the faces back."""

    def __init__(self, sheet_id: int) -> None:
        self.load = DiceLoad.objects.filter(sheet_id=sheet_id)

    @property
    def loaded(self) -> bool:
        return any(load.faces for load in self.load.all())

    def throw(self, count: int) -> tuple[int, ...]:
        if not count or (load := self.load.first()) is None:
            return FairDice().throw(count)
        dice = LoadedDice(load.faces, load.fair_thrown)
        faces = dice.throw(count)
        self.load.update(faces=list(dice.faces), fair_thrown=dice.fair_thrown)
        return faces


def dice_for(sheet: Sheet) -> Dice:
    return _RehearsalDice(sheet.pk) if house_rules.is_rehearsal() else FairDice()


def load(sheet: Sheet, faces: Sequence[int]) -> None:
    DiceLoad.objects.update_or_create(sheet=sheet, defaults={"faces": faces, "fair_thrown": 0})


def clear(sheet: Sheet | None) -> None:
    (DiceLoad.objects.filter(sheet=sheet) if sheet else DiceLoad.objects.all()).update(faces=[])


def load_of(sheet: Sheet) -> DiceLoad:
    return DiceLoad.objects.filter(sheet=sheet).first() or DiceLoad()
