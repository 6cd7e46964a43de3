"""How any layer says no."""

from collections.abc import Iterable

OUR_FAULT = "The game made a mistake, and has logged it for the host. Nothing was changed."


class Refusal(Exception):
    """A request that cannot be met. Each reason is a sentence fit to show a player."""

    def __init__(self, *reasons: str) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


def refuse_if_any(reasons: Iterable[str]) -> None:
    """Refuse with every reason at once, so that nobody has to find them one by one."""
    if found := list(dict.fromkeys(reasons)):
        raise Refusal(*found)
