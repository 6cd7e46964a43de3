"""Fights played through the command handler.

Ann and Bob attack with 4 dice, and Ann is the faster. Any die that a test does not choose is a 2.
"""

from evennia.utils import create

from harness.table import flat
from maple_shade.world.models import DiceLoad, Entry, Fight, Sheet

SHEET = "str=2, dex=2, sta=3, wits=2, brawl=2, melee=2, firearms=2, athletics=2, willpower=5"
EXIT = "maple_shade.typeclasses.exits.MapleExit"
MISSES = [2] * 80


def _traces() -> tuple:
    """Every change is journaled, and every die thrown is counted."""
    return Entry.objects.count(), list(DiceLoad.objects.values_list("faces", "fair_thrown"))


class Stage:
    sheet = SHEET

    def __init__(self, table) -> None:
        self.table, self.st = table, table.st

    ann = property(lambda self: self.player("Ann"))
    bob = property(lambda self: self.player("Bob"))
    cal = property(lambda self: self.player("Cal"))

    def player(self, name: str):
        if name not in self.table.players:
            self.table.player(name)
            self.staff(f"+stat {name}/{self.sheet}")
            self.load(**{name: ""})
        return self.table.players[name]

    def npcs(self, template: str, *names: str) -> None:
        for name in names:
            self.staff(f"+npc/create {name}={template}")
            self.load(**{name: ""})

    def dig(self, name: str, there: str = "out", back: str = "in"):
        beside = self.table.room
        room = create.create_object(type(beside), key=name, nohome=True)
        create.create_object(EXIT, key=there, location=beside, destination=room)
        create.create_object(EXIT, key=back, location=room, destination=beside)
        return room

    def staff(self, *lines: str) -> str:
        """The reply to the last line."""
        return [flat(self.st.type(line)) for line in lines][-1]

    def does(self, name: str, *lines: str) -> str:
        """The reply to the last line."""
        return [flat(self.player(name).type(line)) for line in lines][-1]

    def refuses(self, name: str, line: str) -> str:
        """The reply to a line that must change nothing."""
        player = self.st if name == "Sam" else self.player(name)
        before = _traces()
        reply = flat(player.type(line))
        assert _traces() == before, reply
        return reply

    def load(self, **faces: str) -> None:
        for name, chosen in faces.items():
            self.table.load(name, *map(int, chosen.split()), *MISSES)

    def start(self, *names: str) -> str:
        names = names or ("Ann", "Bob")
        for name in {"Ann", "Bob", "Cal"}.intersection(names):
            self.player(name)
        return self.staff(f"+combat/start {', '.join(names)}")

    def declare(self, **typed: str) -> None:
        for name, words in typed.items():
            assert f"{name} declares" in self.does(name, f"+declare {words}")

    def resolve(self, **faces: str) -> str:
        self.load(**faces)
        return self.staff("+combat/resolve")

    def fighting(self) -> list[str]:
        ids = [key for fight in Fight.objects.all() for key in fight.fighter_ids]
        sheets = Sheet.objects.filter(fighting=True).order_by("name")
        assert sorted(ids) == sorted(sheet.pk for sheet in sheets)
        return [sheet.name for sheet in sheets]

    def wounds(self, name: str) -> tuple[int, int]:
        wounds = self.table.sheet(name).character.wounds
        return wounds.bashing, wounds.lethal

    def willpower(self, name: str) -> int:
        return self.table.sheet(name).character.points("Willpower")

    def snapshot(self) -> dict:
        """All that an undo restores. It leaves alone how long the round has really taken."""
        rows = self.table.snapshot(records=False)
        return rows | {"fight": [{**row, "round_began": 0} for row in rows["fight"]]}
