"""What waits for a storyteller."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.wording.community.stamps import stamp_words

NOTHING_WAITS = "Nothing is waiting for you."


@dataclass(frozen=True, slots=True)
class Errand:
    """One thing to answer or to read."""

    group: str
    """The heading that it comes under."""
    text: str
    command: str = ""
    """What to type about it."""
    since: int | None = None
    """In real time."""
    page: tuple[str, int] | None = None
    """The name of the site's route for it, and its number there."""

    @property
    def words(self) -> str:
        return f"{self.text} Since {stamp_words(self.since)}." if self.since else self.text


def errand_list(groups: dict[str, Sequence[Errand]]) -> Iterator[Block]:
    if not groups:
        yield NOTHING_WAITS
    for group, errands in groups.items():
        yield Heading(f"{group} ({len(errands)})")
        for errand in errands:
            yield errand.words
            if errand.command:
                yield Fields([("Type", errand.command)])
