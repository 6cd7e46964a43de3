"""The pages on which admins edit the house rules, and go back to an earlier version."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from evennia.utils import logger

from maple_shade.rules.amendments import drafts
from maple_shade.rules.amendments.differences import differences
from maple_shade.rules.amendments.drafts import LineFault
from maple_shade.rules.refusal import OUR_FAULT, Refusal
from maple_shade.web.acting import act, unsent
from maple_shade.web.visitors import Visitor, holds, not_found, visitor_of
from maple_shade.wording.amendments.changes import key_of, what_changed
from maple_shade.world import amendments, house_rules
from maple_shade.world.amendments import history
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role

_VERSIONS_ON_A_PAGE = 20
_ADMINS_ONLY = "Only an admin can edit the house rules."
_MEANWHILE = (
    "Nothing was saved, because someone changed the file after you opened it. Their change is "
    "now in your draft too. Look it over, and save again."
)


@dataclass(frozen=True, slots=True)
class Preview:
    faults: list[LineFault] = field(default_factory=list)
    changes: list[dict[str, str]] = field(default_factory=list)


def _for_admins(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **options: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            if request.POST.get("draft"):
                return unsent(request, "You are signed out.", HTTPStatus.FORBIDDEN)
            return redirect_to_login(request.get_full_path())
        if not holds(request, Role.ADMIN):
            return _refused(request, _ADMINS_ONLY, HTTPStatus.FORBIDDEN)
        if not (visitor := visitor_of(request)):
            why = "Your account has no character. Make one in the game."
            return _refused(request, why, HTTPStatus.FORBIDDEN)
        try:
            return view(request, visitor, **options)
        except Refusal as refusal:
            return _refused(request, str(refusal), HTTPStatus.SERVICE_UNAVAILABLE)

    return never_cache(guarded)


def _refused(request: HttpRequest, why: str, status: int) -> HttpResponse:
    context = {"why": why, "draft": request.POST.get("draft", ""), "title": "House rules"}
    return render(request, "maple/unsent.html", context, status=status)


def _preview(text: str, content: bytes) -> Preview:
    if clashing := drafts.clashes(text):
        return Preview(faults=clashing)
    try:
        found = differences(house_rules.book(), amendments.check(content))
    except Refusal as refusal:
        return Preview(faults=drafts.located(text, refusal.reasons))
    except Exception:
        # An error page would lose the draft.
        logger.log_trace("Previewing the house rules")
        return Preview(faults=[LineFault(OUR_FAULT)])
    return Preview(
        changes=[
            {"key": key_of(one), "words": what_changed(one), "whom": whom}
            for one, whom in zip(found, amendments.affected(found), strict=True)
        ]
    )


def _sent(request: HttpRequest, name: str) -> str:
    return drafts.editable(request.POST.get(name, "").encode())


def _saved(request: HttpRequest, amended: amendments.Amended) -> HttpResponse:
    messages.success(request, f"Version {amended.version.number} is in force.")
    return redirect("house-rules")


@_for_admins
def editor(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    file = amendments.read_file()
    now = drafts.editable(file.content)
    context: dict[str, object] = {"base": now, "draft": now, "is_in_force": file.is_in_force}
    status = HTTPStatus.OK
    if request.method == "POST":
        if not {"base", "draft"} <= request.POST.keys():
            return unsent(request, "The form was incomplete.", HTTPStatus.BAD_REQUEST)
        base, draft = _sent(request, "base"), _sent(request, "draft")
        if draft not in ("", base, now) and not draft.endswith("\n"):
            draft += "\n"
        saving, refused = request.POST.get("do") == "save", ""
        if now not in (base, draft):
            draft, refused, status = (
                drafts.merged(base, draft, now),
                _MEANWHILE,
                HTTPStatus.CONFLICT,
            )
        content = amendments.as_saved(file, draft)
        preview = _preview(draft, content)
        if saving and not (refused or preview.faults):
            if file.is_in_force and content == file.content:
                messages.info(request, "That text is in force already.")
                return redirect("house-rules")
            try:
                return _saved(
                    request,
                    act(
                        visitor,
                        "+houserule (on the site)",
                        lambda actor: amendments.rewrite(actor, file, content),
                    ),
                )
            except Refusal as refusal:
                refused = str(refusal)
        if status == HTTPStatus.OK and (refused or preview.faults):
            status = HTTPStatus.UNPROCESSABLE_ENTITY
        context |= {"draft": draft, "preview": preview, "refused": refused, "sent": True}
    elif not file.is_in_force:
        context["preview"] = _preview(now, file.content)
    return render(request, "maple/house_rules.html", context | _history(request), status=status)


def _history(request: HttpRequest) -> dict[str, object]:
    typed = request.GET.get("before", "")
    before = int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 10 else None
    versions, current = history.latest(_VERSIONS_ON_A_PAGE, before), history.in_force()
    return {
        "versions": [(one, one.title(current)) for one in versions],
        "older": versions[-1].number if versions and versions[-1].number > 1 else None,
    }


@_for_admins
def version(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    try:
        shown = history.numbered(number)
    except Refusal:
        return not_found(request, f"The house rules have no version {number}.")

    def revert(actor: Actor) -> amendments.Amended:
        if request.POST.get("seen") != str(history.catch_up().number):
            raise Refusal("The house rules have changed since you opened this page. Look again.")
        return amendments.revert(actor, number)

    problems = tuple[str, ...]()
    if request.method == "POST":
        try:
            return _saved(
                request, act(visitor, f"+houserule/revert {number} (on the site)", revert)
            )
        except Refusal as refusal:
            problems = refusal.reasons
    content, current = bytes(shown.content), history.in_force()
    text = drafts.editable(content)
    context = {
        "version": shown,
        "title": shown.title(current),
        "current": current,
        "text": text,
        "preview": None
        if current and bytes(current.content) == content
        else _preview(text, content),
        "problems": problems,
    }
    status = HTTPStatus.CONFLICT if problems else HTTPStatus.OK
    return render(request, "maple/house_rules_version.html", context, status=status)
