"""The rules of each Tactic, under the name that its table has in tactics.toml."""

from maple_shade.rules.tactics.exorcism import Exorcism
from maple_shade.rules.tactics.moral_support import MoralSupport
from maple_shade.rules.tactics.tactic import TacticRules
from maple_shade.rules.tactics.warding import Warding

RULES: dict[str, TacticRules] = {
    "Exorcism": Exorcism(),
    "Warding": Warding(),
    "Moral Support": MoralSupport(),
}
