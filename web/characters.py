"""One's own characters, and which of them the site goes by."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from maple_shade.web.visitors import CHOSEN, not_found, visitor_of
from maple_shade.world.accounts import characters


@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    alts = characters.listing(request.user)
    if request.method == "POST":
        chosen = [alt.id for alt in alts if str(alt.id) == request.POST.get("character")]
        if not chosen:
            return not_found(request, "You have no such character.")
        request.session[CHOSEN] = chosen[0]
        return redirect("characters")
    return render(request, "maple/characters.html", {"alts": alts, "visitor": visitor_of(request)})
