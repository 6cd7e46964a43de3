"""Finding the fighter whom an action names, though the name may hold a word such as `with`."""

import re
from functools import cached_property

from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.name_finder import NameFinder, cuts
from maple_shade.rules.refusal import Refusal


def without(pattern: str, words: str) -> str:
    """Without a word that people put first, such as the `at` of `aim at Bob`."""
    return re.sub(rf"^(?:{pattern}) +", "", words, flags=re.IGNORECASE)


class Targets:
    """The others in a fight, as one fighter may name them. The longest full name wins."""

    def __init__(self, draft: FightDraft, actor: int) -> None:
        draft.require(actor)
        self.draft, self.actor = draft, actor

    @cached_property
    def names(self) -> NameFinder:
        draft, me = self.draft, (self.draft.name(self.actor), self.actor)
        others = {draft.name(key): key for key in draft.fighters if key != self.actor}
        unlisted = dict([*draft.true_names(self.actor).items(), me])
        noun = "fighter" if draft.who(self.actor).fighting else "character here named"
        return NameFinder(others, me, noun, unlisted=unlisted)

    def one(self, typed: str, lead: str = "") -> int:
        """`lead` is a word that may come first, and means nothing."""
        if len(self.draft.fighters) < 2:
            raise Refusal("Nobody else is in this fight. Others come in with +combat/join.")
        if lead and not self.names.is_full_name(typed):
            typed = without(lead, typed)
        _, target = self.names.find(typed)
        if target == self.actor:
            raise Refusal(f"{self.draft.name(target)} cannot be their own target.")
        return target

    def one_or_oneself(self, typed: str) -> int:
        return self.names.find(typed)[1]

    def name_before(self, word: str, words: str, lead: str = "") -> tuple[str, str]:
        """The two parts of `[<lead>] <name> [<word> <rest>]`."""
        for text in (words, without(lead, words)):
            if found := self.names.name_before(word, text):
                return found
        return [(text, ""), *cuts(word, text)][-1]

    def name_after(self, word: str, words: str) -> tuple[str, str]:
        """The two parts of `<rest> [<word> <name>]`."""
        found = [*cuts(word, words)] or [(words, "")]
        return next((cut for cut in found if self.names.is_full_name(cut[1])), found[-1])

    def as_shown(self, text: str) -> str:
        """A fighter's own words, with anyone whom they name called as the room knows them."""
        if not self.draft.context.aliases:
            return text
        known = self.draft.true_names(self.actor)
        shown = {name.lower(): self.draft.name(key) for name, key in known.items()}
        # Longest first, so that Ann Lee is not taken for Ann.
        names = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
        return re.sub(rf"(?i)\b(?:{names})\b", lambda at: shown.get(at[0].lower(), at[0]), text)
