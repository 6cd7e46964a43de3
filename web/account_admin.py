"""Evennia's admin pages for accounts, closed to those whom an account outranks."""

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from evennia.accounts.models import AccountDB
from evennia.web.admin.accounts import AccountAdmin

from maple_shade.world.accounts import ranks


class RankedAccountAdmin(AccountAdmin):
    def has_change_permission(self, request: HttpRequest, obj: AccountDB | None = None) -> bool:
        return super().has_change_permission(request, obj) and _within_reach(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: AccountDB | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _within_reach(request, obj)


def guard(site: AdminSite) -> None:
    site.unregister(AccountDB)
    site.register(AccountDB, RankedAccountAdmin)


def _within_reach(request: HttpRequest, account: AccountDB | None) -> bool:
    return not (account and ranks.outranks(account, request.user))
