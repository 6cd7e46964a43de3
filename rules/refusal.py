"""How any layer says no."""

from collections.abc import Iterable


class Refusal(Exception):
    """A request that cannot be met. Each reason is a sentence fit to show a player."""

    def __init__(self, *reasons: str) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


def refuse_if_any(reasons: Iterable[str]) -> None:
    """Refuse with every reason at once, so that nobody has to find them one by one."""
    if found := list(dict.fromkeys(reasons)):
        raise Refusal(*found)
