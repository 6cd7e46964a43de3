"""What one Tactic adds to the procedure that they all share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from maple_shade.rules.plans import Verdict
from maple_shade.rules.pools import Pool
from maple_shade.rules.tactics.outcome import Outcome
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.rules.terms import Term, Topic


class TacticRules(ABC):
    topic: ClassVar[Topic]
    has_foe: ClassVar[bool] = False
    has_area: ClassVar[bool] = False
    """With an area the foe need not be present, and may be a whole kind."""
    opposed_by: ClassVar[Pool | None] = None
    """What the foe rolls against the primary."""

    def unmet(self, team: Team) -> Iterable[str]:
        """Requirements beyond those in the Tactic's table."""
        return ()

    def modifiers(self, team: Team, roller: Participant) -> Iterable[Term]:
        return ()

    @abstractmethod
    def dice_lent(self, verdict: Verdict, successes: int) -> int:
        """What a secondary's roll adds to the primary's pool."""

    @abstractmethod
    def after_secondary(self, outcome: Outcome, who: int, verdict: Verdict) -> None: ...

    @abstractmethod
    def conclude(self, team: Team, outcome: Outcome) -> None:
        """Apply `outcome.verdict`. The team is as it was before anyone rolled."""
