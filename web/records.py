"""The game's records in Django's admin. None can be edited: that would bypass the journal."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.db import models
from django.http import HttpRequest, HttpResponse

from maple_shade.web.visitors import holds
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Change

_MOST_COLUMNS = 8
_MODELS = [
    model
    for model in apps.get_app_config("maple_shade").get_models()
    if not (model._meta.proxy or getattr(model, "nobody_reads", False))
]


def _reader_of(model: type[models.Model]) -> Role:
    """Who may read its rows: an Admin, unless the model itself says `storytellers_read`."""
    return Role.STORYTELLER if getattr(model, "storytellers_read", False) else Role.ADMIN


class _Site(admin.AdminSite):
    site_header = site_title = "Game records"
    index_title = "Read here, and change in the game"
    index_template = "maple/records.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return holds(request, Role.STORYTELLER)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect_to_login(request.GET.get("next", "/admin/"))


class _Records(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    ordering = ("-pk",)
    show_full_result_count = False

    def __init__(self, model: type[models.Model], site: admin.AdminSite) -> None:
        super().__init__(model, site)
        bulky = models.JSONField | models.BinaryField
        fields = [one for one in model._meta.fields if not isinstance(one, bulky)]
        self._columns = [field.name for field in fields if not _is_evennias(field)]
        self._texts = [
            field.name for field in fields if isinstance(field, models.CharField | models.TextField)
        ]
        self._flags = [field.name for field in fields if isinstance(field, models.BooleanField)]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return self._columns[:_MOST_COLUMNS]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return self._flags

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [*self._texts, "sheet__name"] if "sheet" in self._columns else self._texts

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> list[str]:
        return list(getattr(self.model, "links", ()))

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        rows: models.QuerySet[Any] = super().get_queryset(request)
        if self.model is Change and not holds(request, Role.ADMIN):
            readable = (model for model in _MODELS if _reader_of(model) is Role.STORYTELLER)
            return rows.filter(table__in=[model._meta.model_name for model in readable])
        return rows

    def has_module_permission(self, request: HttpRequest) -> bool:
        return holds(request, Role.STORYTELLER)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return holds(request, _reader_of(self.model))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


def _is_evennias(field: "models.Field[Any, Any]") -> bool:
    return field.is_relation and field.related_model not in _MODELS


site = _Site("records")
site.register(_MODELS, _Records)
