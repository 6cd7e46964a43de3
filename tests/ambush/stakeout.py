"""Ambushes played through the command handler. Ann hides with 6 dice, and others watch with 5."""

from combat.stage import SHEET, Stage

from maple_shade.world.models import Sightline


def hits(successes: int, dice: int) -> str:
    """So many successes at any difficulty, on so many dice."""
    return " ".join(["9"] * successes + ["2"] * (dice - successes))


class Stakeout(Stage):
    sheet = f"{SHEET.replace('wits=2', 'wits=3')}, stealth=3, perception=3, alertness=2"

    def __init__(self, table) -> None:
        super().__init__(table)
        self.mask = f"Sniper_{self.ann.sheet.pk}"
        assert self.bob

    def arm(self, *more: str) -> None:
        self.staff(*(f"+gear/give Ann={item}" for item in ("rifle", *more)))
        self.does("Ann", "+wield rifle")

    def hide(self, *gear: str) -> None:
        self.arm(*gear)
        assert "is hidden behind it" in self.does("Ann", f"/cnpc 0 {self.mask}")

    def perch(self, *gear: str) -> None:
        """Ann hides on a roof 317 yards to the northeast."""
        self.roof = self.dig("Roof", "up", "down")
        here, there = self.table.room.id, self.roof.id
        Sightline(from_id=there, to_id=here, yards=317, direction="southwest").save()
        self.does("Ann", "up")
        self.hide(*gear)

    def stalk(self, stealth: int, detection: int, options: str = "", sense: int | None = None):
        """Ann's reply. `sense` is Bob's Danger Sense roll, if he has one to make."""
        hunch = "" if sense is None else hits(sense, max(5, sense))
        self.load(Ann=hits(stealth, 6), Bob=f"{hunch} {hits(detection, 5)}")
        return self.does("Ann", f"+ambush Bob{'=' * bool(options)}{options}")

    def fire(self) -> str:
        """A hit for one level. Ann's reply."""
        self.load(Ann=f"{hits(1, 4)} {hits(1, 9)}", Bob="")
        return self.does("Ann", "+ambush/fire")
