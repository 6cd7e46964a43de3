"""The game's tables in Django's admin. None can be edited: that would bypass the journal."""

import re
from collections.abc import Callable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from maple_shade.web import own, record_pages
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import holds
from maple_shade.wording.kernel.changes import label_of, outline
from maple_shade.wording.records.queries import EntryKind
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Change, Entry, Journaled, Sheet, StoredRoll
from maple_shade.world.records import Namer

_MOST_COLUMNS = 8
_LONGEST_CELL = 120
_MODELS = [
    model
    for model in apps.get_app_config("maple_shade").get_models()
    if not (model._meta.proxy or getattr(model, "nobody_reads", False))
]
_SHEET_COLUMNS = ["id", "name", "creature", "npc", "approved", "retired", "balance", "seen_at"]
_FOR_THE_MACHINE = ("folded", "words", "content")


def _reader_of(model: type[models.Model]) -> Role:
    """Who may read its rows: an Admin, unless the model itself says `storytellers_read`."""
    return Role.STORYTELLER if getattr(model, "storytellers_read", False) else Role.ADMIN


def _holds(request: HttpRequest, role: Role) -> bool:
    """Worked out once for a request, since Django asks four times for each table."""
    known: dict[Role, bool] = vars(request).setdefault("maple_roles", {})
    if role not in known:
        known[role] = holds(request, role)
    return known[role]


class _Site(admin.AdminSite):
    site_header = site_title = "Game records"
    index_title = "Read here, and change in the game"
    index_template = "maple/records.html"
    site_url = "/records/"

    def has_permission(self, request: HttpRequest) -> bool:
        return _holds(request, Role.STORYTELLER)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect_to_login(request.GET.get("next", "/admin/"))


def _in_words(namer: Namer, row: models.Model, name: str) -> str:
    return outline(namer.readable(type(row), {name: getattr(row, name)})[name]) or "none"


class _Records(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    ordering = ("-pk",)
    show_full_result_count = False
    search_help_text = "A number finds that record. Words are looked for in its text and names."

    def __init__(self, model: type[models.Model], site: admin.AdminSite) -> None:
        super().__init__(model, site)
        self._fields = [one for one in model._meta.fields if one.name not in _FOR_THE_MACHINE]

    def _of_type(self, kind: Any) -> list["models.Field[Any, Any]"]:
        return [field for field in self._fields if isinstance(field, kind)]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        namer, bulky = Namer(), self._of_type(models.JSONField)

        def column(name: str) -> Callable[[models.Model], str]:
            @admin.display(description=label_of(name), ordering=name)
            def cell(row: models.Model) -> str:
                words = _in_words(namer, row, name)
                return words if len(words) <= _LONGEST_CELL else f"{words[:_LONGEST_CELL]}..."

            return cell

        names = [field.attname for field in self._fields if field not in bulky]
        return [*map(column, _SHEET_COLUMNS if self.model is Sheet else names[:_MOST_COLUMNS])]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [field.name for field in self._of_type(models.BooleanField)]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        texts = [field.name for field in self._of_type(models.CharField | models.TextField)]
        people = [f"{one.name}__name" for one in self._fields if one.related_model is Sheet]
        return [*texts, *people] or ["pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: models.QuerySet[Any], search_term: str
    ) -> tuple[models.QuerySet[Any], bool]:
        if not (number := re.fullmatch(r"\s*#?([0-9]{1,12})\s*", search_term)):
            return super().get_search_results(request, queryset, search_term)
        numbered = any(field.name == "number" for field in self._fields)
        return queryset.filter(**{"number" if numbered else "pk": int(number[1])}), False

    def _row(self, request: HttpRequest, object_id: str) -> Any:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, object_id)) is None:
            raise Http404
        return row

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row, namer, meta = self._row(request, object_id), Namer(), self.model._meta
        names = [*(field.attname for field in self._fields[1:]), *getattr(row, "links", ())]
        context = {
            "title": namer.name(self.model, row.pk),
            "table": meta.verbose_name_plural,
            "table_address": reverse(f"records:maple_shade_{meta.model_name}_changelist"),
            "history": _history_of(row),
            "values": [(label_of(name), _in_words(namer, row, name)) for name in names],
        }
        if isinstance(row, Sheet) and not row.retired:
            context["sheet"] = as_html(own.sheet_blocks(row))
        return render(request, "maple/records/record.html", context)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Django's own would list edits made here, of which there are never any."""
        history = _history_of(self._row(request, object_id))
        return redirect(history) if history else self.change_view(request, object_id)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return _holds(request, Role.STORYTELLER)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return _holds(request, _reader_of(self.model))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


def _history_of(row: models.Model) -> str:
    """Empty for a row that is not journaled."""
    if isinstance(row, Sheet):
        asked = {"character": f"{row.name} #{row.pk}", "kind": EntryKind.SHEET.value}
    elif isinstance(row, Journaled):
        asked = {"record": f"{row.table()}-{row.pk}"}
    else:
        return ""
    return f"{reverse('journal')}?{urlencode(asked)}"


class _GrowingRecords(_Records):
    """The rolls and the journal have pages of their own, which never count them."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return (
            record_pages.every_roll(request)
            if self.model is StoredRoll
            else record_pages.journal(request)
        )

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row = self._row(request, object_id)
        if isinstance(row, StoredRoll):
            return record_pages.roll(request, row.label)
        return record_pages.entry(request, row.entry_id if isinstance(row, Change) else row.pk)


_GROWING = [StoredRoll, Entry, Change]
site = _Site("records")
site.register(_GROWING, _GrowingRecords)
site.register([model for model in _MODELS if model not in _GROWING], _Records)
