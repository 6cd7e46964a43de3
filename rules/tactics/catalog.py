"""The Tactics that have Python as well as a table, under their tables' names."""

from maple_shade.rules.book import Rulebook
from maple_shade.rules.pools import Pool
from maple_shade.rules.tactics.exorcism import Exorcism
from maple_shade.rules.tactics.moral_support import MoralSupport
from maple_shade.rules.tactics.tactic import TacticRules
from maple_shade.rules.tactics.warding import Warding

RULES: dict[str, TacticRules] = {
    "Exorcism": Exorcism(),
    "Warding": Warding(),
    "Moral Support": MoralSupport(),
}
OF_THE_CHRONICLE = tuple(RULES)
"""A host adds to RULES, and these are those that were there before."""
_TABLE_ALONE = TacticRules()


def rules_of(tactic: str) -> TacticRules:
    return RULES.get(tactic, _TABLE_ALONE)


def is_aimed(book: Rulebook, tactic: str) -> bool:
    return rules_of(tactic).has_foe or book.read_tactics[tactic].has_target


def opposition(book: Rulebook, tactic: str) -> Pool | None:
    return book.read_tactics[tactic].opposed_by or rules_of(tactic).opposed_by
