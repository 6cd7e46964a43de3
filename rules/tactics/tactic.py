"""What Python can add to a Tactic's table."""

from collections.abc import Iterable
from typing import ClassVar

from maple_shade.rules.plans import Verdict
from maple_shade.rules.pools import Pool
from maple_shade.rules.tactics.outcome import Outcome
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.rules.terms import Term, Topic


class TacticRules:
    """Each method comes after whatever the table does. As it stands, it adds nothing."""

    topic: ClassVar[Topic] = Topic.TACTICS
    has_foe: ClassVar[bool] = False
    """It is aimed at an entity. Without this, a table's target can be anyone in the room."""
    has_area: ClassVar[bool] = False
    """With an area the foe need not be present, and may be a whole kind."""
    opposed_by: ClassVar[Pool | None] = None
    """What the foe rolls against the primary, unless the table says."""

    def unmet(self, team: Team) -> Iterable[str]:
        """Requirements beyond those in the Tactic's table."""
        return ()

    def modifiers(self, team: Team, roller: Participant) -> Iterable[Term]:
        return ()

    def dice_lent(self, verdict: Verdict, successes: int) -> int | None:
        """What a secondary's roll adds to the primary's pool. None leaves it to the table."""
        return None

    def after_secondary(self, outcome: Outcome, who: int, verdict: Verdict) -> None:
        """Apply a secondary's own verdict."""

    def conclude(self, team: Team, outcome: Outcome) -> None:
        """Apply `outcome.verdict`. The team is as it was before anyone rolled."""
