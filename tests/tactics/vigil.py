"""A cell that is ready to perform, played through the command handler.

Ann and Bob roll 6 dice in every Tactic before modifiers, so 4 to ward against Shade, and Ann
rolls 7 for Moral Support. Shade resists with 4.
"""

from evennia.utils import create
from tactics.cast import faces

from harness.table import flat

SHEET = "willpower=6, resolve=3, composure=3, occult=3, cha=3, wits=3, expression=3, empathy=3"
SHADE = "kind ghost, rank 2, power 3, finesse 7, resistance 1, bane salt, bane iron"
TACTICS = ("Exorcism", "Warding", "Moral Support")
EXIT = "maple_shade.typeclasses.exits.MapleExit"


class Vigil:
    def __init__(self, table) -> None:
        self.table = table
        self.ann, self.bob, self.st = table.ann, table.bob, table.st
        table.house("\n".join(f'tactics."{name}".new_penalty = 0' for name in TACTICS))
        self.parlor, self.yard = table.room, self.dig("Yard", table.room, "out", "in")
        self.ann.type("+cell/create Vigil")
        self.staff(f"+stat Ann/{SHEET}", *(f"+tactic/grant Vigil={name}" for name in TACTICS))
        self.enlist("Bob")
        self.staff(f"+entity/create Shade={SHADE}", "+banes/reveal Vigil=Shade")
        self.staff("+gear/give Ann=sample of salt")

    def dig(self, name, beside, there, back):
        room = create.create_object(type(beside), key=name, nohome=True)
        create.create_object(EXIT, key=there, location=beside, destination=room)
        create.create_object(EXIT, key=back, location=room, destination=beside)
        return room

    def enlist(self, name):
        player = self.table.player(name)
        self.staff(f"+stat {name}/{SHEET}", f"+cell/add Vigil={name}")
        return player

    def staff(self, *lines: str) -> str:
        """The reply to the last line."""
        return [flat(self.st.type(line)) for line in lines][-1]

    def load(self, **rolls: tuple[int, int]) -> None:
        """For each name, so many successes on so many dice."""
        for name, (successes, dice) in rolls.items():
            self.table.load(name, *faces(successes, dice))

    def perform(self, opening: str, switches: str = "", wait: str = "", **rolls) -> str:
        """All that Ann hears from /perform on. Every player with a roll takes part."""
        assert "opens" in self.ann.type(f"+tactic {opening}")
        for name in rolls:
            if name != "Ann" and name in self.table.players:
                assert "joins" in self.table.player(name).type("+tactic/join")
        self.load(**rolls)
        told = self.ann.type(f"+tactic/perform{switches}")
        if wait:
            self.staff(f"+time/advance {wait}")
        self.table.thrown(*rolls)
        return flat(f"{told} {self.ann.heard()}")

    def exorcise(self, successes: int = 2) -> str:
        return self.perform("exorcism=Shade", Ann=(successes, 6), Shade=(0, 4))

    def ward(self, foe: str = "Shade") -> str:
        """The parlor, for two days."""
        return self.perform(f"warding={foe}/apartment", wait="10m", Ann=(2, 4))

    def room_of(self, name: str):
        return self.table.sheet(name).room

    def conditions(self, name: str) -> list[str]:
        return [held.name for held in self.table.sheet(name).character.conditions]

    def willpower(self, name: str) -> int:
        return self.table.sheet(name).character.points("Willpower")
