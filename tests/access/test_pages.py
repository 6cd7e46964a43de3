"""Each page opens to exactly those who may read it, and takes no form from the rest."""

from collections import defaultdict
from pathlib import Path

import pytest
from access.grants import ADMIN, EVERYONE, NEWCOMER, PAGES, PLAYER, RUNNER, VISITOR
from django.test import Client
from django.urls import resolve

from maple_shade.web.urls import urlpatterns
from maple_shade.world import models
from maple_shade.world.calendar import feeds


def addresses(ids):
    return [(who, one.format_map(ids)) for who, text in PAGES.items() for one in text.split()]


@pytest.fixture
def ids(table, people):
    people[NEWCOMER].type("+chargen/take hunter")
    people[NEWCOMER].type("+chargen/submit")
    people[PLAYER].type("+request Help=Please.")
    people[PLAYER].type("+roll 3")
    people[RUNNER].type("+scene/new Letters=Tom")
    people[RUNNER].type("+events/create Friday=in 2 days")
    people[ADMIN].type("+houserule/set paycheck_days=3")
    people[ADMIN].type("+secret/add The fire=The mayor set it.")
    kinds = {
        "event": models.CalendarEvent,
        "scene": models.Scene,
        "request": models.community.Request,
        "secret": models.Secret,
        "entry": models.Entry,
        "version": models.RulesVersion,
    }
    latest = {name: model.objects.latest("pk").pk for name, model in kinds.items()}
    feeds.renew(people[PLAYER].sheet)
    feed = Path(feeds.address_of(people[PLAYER].sheet)).stem
    return latest | {"sheet": people[NEWCOMER].sheet.pk, "feed": feed}


def test_the_table_has_every_route():
    listed = {resolve(address).route for _, address in addresses(defaultdict(lambda: 1))}
    assert {str(one.pattern) for one in urlpatterns} <= listed


def test_each_opens_to_exactly_those_who_may(table, people, ids):
    wrong = []
    for name in (VISITOR, *sorted(EVERYONE)):
        browser = Client()
        if name != VISITOR:
            browser.force_login(people[name].account)
        for allowed, address in addresses(ids):
            status = browser.get(address).status_code
            if status >= 500 or (status == 200) != (name in allowed):
                wrong.append(f"{name} got {status} from {address}")
            if allowed and name not in allowed:
                form = {"ticket": "t", "do": "approve", "title": "x", "draft": "x"}
                if (status := browser.post(address, form).status_code) not in (302, 403, 404):
                    wrong.append(f"{name} got {status} for a form sent to {address}")
    assert not wrong, "\n".join(wrong)
