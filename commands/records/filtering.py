"""The filters that +journal and +rolls share."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import Any

from maple_shade.commands.base import GameCommand
from maple_shade.syntax.periods import read_period
from maple_shade.syntax.records import as_typed, cut_filters, read_query
from maple_shade.wording.blocks import Block, Prompt
from maple_shade.wording.records.queries import RecordQuery
from maple_shade.world import records


class FilteringCommand(GameCommand):
    filters: dict[str, str]

    def query[Kind: StrEnum](self, kinds: type[Kind]) -> RecordQuery[Kind]:
        self.filters = cut_filters(self.text, partial(records.name_length, self.actor))
        period = read_period(self.filters.get("when", ""), *records.times_now())
        return read_query(self.filters, kinds, period, anywhere="anywhere" in self.filters)

    def names_someone(self) -> bool:
        """An NPC may be called S1."""
        return self.actor.directory(shown=True).is_full_name(self.text)

    def way_back(self, found: records.Findings[Any]) -> Iterator[Block]:
        if found.stopped:
            yield found.stopped
        if found.older:
            yield Prompt(
                f"For older ones: {self.key} {as_typed(self.filters | {'before': found.older})}"
            )
