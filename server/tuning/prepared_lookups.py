"""Evennia composes a query for each Attribute that it looks up, and another for each it finds.

It does the same for Tags, and a login makes many of both. These are composed once.
"""

from functools import cache
from types import SimpleNamespace
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Upper
from evennia.typeclasses.attributes import Attribute, ModelAttributeBackend
from evennia.typeclasses.tags import Tag, TagHandler

from maple_shade.world.models.statements import Prepared


def start_plugin_services(server: object) -> None:
    ModelAttributeBackend.query_key = attributes_called
    TagHandler._query_all = all_tags


def attributes_called(backend: Any, key: str, category: str | None) -> list[Any]:
    if not backend.obj.pk:
        return []
    find = _attributes(_links(backend), backend._model, backend._attrtype, bool(category))
    found = find(backend._objid, key.lower(), category and category.lower())
    return [SimpleNamespace(attribute=one) for one in found]


def all_tags(handler: Any) -> list[Any]:
    return _tags(_links(handler), handler._model, handler._tagtype)(handler._objid)


def _links(handler: Any) -> Any:
    return getattr(type(handler.obj), handler._m2m_fieldname).through


@cache
def _attributes(links: Any, model: str, kind: str | None, has_category: bool) -> Prepared[Any]:
    def compose(owner_id: Any, key: Any, category: Any) -> QuerySet[Any]:
        own = links.objects.filter(**{f"{model}_id": owner_id}).values("attribute_id")
        # As iexact, which cannot take a value that is given later.
        found: QuerySet[Any] = Attribute.objects.alias(
            folded_key=Upper("db_key"), folded_category=Upper("db_category")
        ).filter(pk__in=own, db_model__iexact=model, db_attrtype=kind, folded_key=Upper(key))
        if has_category:
            return found.filter(folded_category=Upper(category))
        return found.filter(db_category=None)

    return Prepared(compose)


@cache
def _tags(links: Any, model: str, kind: str | None) -> Prepared[Any]:
    def compose(owner_id: Any) -> QuerySet[Any]:
        own = links.objects.filter(**{f"{model}_id": owner_id}).values("tag_id")
        found: QuerySet[Any] = Tag.objects.filter(pk__in=own, db_model=model, db_tagtype=kind)
        return found.order_by("id")

    return Prepared(compose)
