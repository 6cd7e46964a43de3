"""Relations to many, stored as rows with foreign keys, and read and journaled as one value."""

from functools import cache, cached_property
from typing import Any, ClassVar, NoReturn, Self, overload

from django.db import models
from evennia.objects.models import ObjectDB

from maple_shade.world.models import statements
from maple_shade.world.models.guard import Guard, JournalBypassed
from maple_shade.world.models.statements import Prepared
from maple_shade.world.recording import Values

type Pairs = list[tuple[int, Any]]
"""Each link's target id and detail, in order."""


class Link(models.Model):
    """Ties an `owner` to a `target`. Each `Links` makes its own table of these."""

    detail = models.JSONField(null=True)

    objects: ClassVar[Guard[Self]] = Guard()

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> NoReturn:
        raise JournalBypassed("A link is written by saving its owner.")

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise JournalBypassed("A link is removed by saving its owner.")


class Linking(statements.QuicklyLoaded):
    """A journaled row's `Links`. One query reads all, when first wanted."""

    links: ClassVar[dict[str, "Links[Any]"]] = {}

    class Meta:
        abstract = True

    @cached_property
    def stored_links(self) -> Values:
        rows = _links_of(type(self))(self.pk) if self.links and self.pk else []
        return {
            name: links.joined([(target, detail) for of, _, target, detail in rows if of == name])
            for name, links in self.links.items()
        }

    @classmethod
    def linked_to(cls, target_id: int, by: "Links[Any]") -> list[Self]:
        """Oldest first."""
        return _owners(cls, by.table)(target_id)

    def _save_links(self) -> None:
        values = {name: getattr(self, name) for name in self.links}
        for name, value in values.items():
            if value != self.stored_links[name]:
                table = self.links[name].table
                statements.delete(table, "owner_id", self.pk)
                for target, detail in self.links[name].split(value):
                    statements.insert(table(owner_id=self.pk, target_id=target, detail=detail))
        self.stored_links = values


# A property, since an undo passes it to the model's constructor, where Django accepts those.
class Links[Value](property):
    """A relation that is read and replaced whole. Each subclass gives the value its shape."""

    def __init__(self, target: type[models.Model], table_name: str) -> None:
        self._target, self._table_name = target, table_name

    def joined(self, pairs: Pairs) -> Value:
        raise NotImplementedError

    def split(self, value: Value) -> Pairs:
        raise NotImplementedError

    def contribute_to_class(self, owner: type[Linking], name: str) -> None:
        # A room can be deleted outside the journal, and an undo can bring back a link to it.
        lasting = self._target is not ObjectDB
        on_delete = models.PROTECT if lasting else models.DO_NOTHING
        body = {
            "__module__": owner.__module__,
            "storytellers_read": getattr(owner, "storytellers_read", False),
            "owner": models.ForeignKey(owner, models.CASCADE, "+"),
            "target": models.ForeignKey(self._target, on_delete, "+", db_constraint=lasting),
        }
        self.table: Any = type(self._table_name, (Link,), body)
        self._name = name
        owner.links = {**owner.links, name: self}
        setattr(owner, name, self)

    @overload  # type: ignore[override]
    def __get__(self, row: None, owner: type) -> Self: ...
    @overload
    def __get__(self, row: Linking, owner: type) -> Value: ...
    def __get__(self, row: Linking | None, owner: type) -> Any:
        return self if row is None else vars(row).get(self._name, row.stored_links[self._name])

    def __set__(self, row: Linking, value: Value) -> None:
        vars(row)[self._name] = value


class Ids(Links[list[int]]):
    """[id, ...]"""

    def joined(self, pairs: Pairs) -> list[int]:
        return [target for target, _ in pairs]

    def split(self, value: list[int]) -> Pairs:
        return [(target, None) for target in value]


class NumbersById(Links[dict[str, int]]):
    """{"id": number, ...}"""

    def joined(self, pairs: Pairs) -> dict[str, int]:
        return {str(target): number for target, number in pairs}

    def split(self, value: dict[str, int]) -> Pairs:
        return [(int(target), number) for target, number in value.items()]


class Records(Links[list[Values]]):
    """[{"id": id, and anything else}, ...]"""

    def joined(self, pairs: Pairs) -> list[Values]:
        return [{"id": target, **rest} for target, rest in pairs]

    def split(self, value: list[Values]) -> Pairs:
        return [(one["id"], {k: v for k, v in one.items() if k != "id"}) for one in value]


@cache
def _owners(model: type[Linking], table: Any) -> Prepared[Any]:
    return Prepared(
        lambda target_id: model._default_manager.filter(
            pk__in=table.objects.filter(target=target_id).values("owner")
        ).order_by("id")
    )


@cache
def _links_of(model: type[Linking]) -> Prepared[Any]:
    def compose(row_id: int) -> Any:
        first, *others = (
            links.table.objects.filter(owner=row_id).values_list(
                models.Value(name), "id", "target", "detail"
            )
            for name, links in model.links.items()
        )
        return first.union(*others, all=True).order_by("id")

    return Prepared(compose)
