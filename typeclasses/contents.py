"""What a room or a character holds, in an order that stays put."""

from functools import cached_property
from typing import Any

from evennia.objects.models import ContentsHandler


class _Contents(ContentsHandler):
    def load(self) -> list[Any]:
        """As they stood before, and then oldest first. PostgreSQL gives them in any order."""
        places = {pk: place for place, pk in enumerate(self._pkcache)}
        return sorted(super().load(), key=lambda one: (places.get(one.pk, len(places)), one.pk))


class OrderedContents:
    @cached_property
    def contents_cache(self) -> Any:
        return _Contents(self)
