import html
import re

import pytest
from django.utils.html import strip_tags

from harness.table import flat


@pytest.fixture
def read(table, client):
    """`read(address, player)` is the words of that page, which must have this `status`."""

    def words(address, player, status=200):
        client.force_login(player.account)
        response = client.get(address, follow=True)
        assert response.status_code == status
        main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
        return flat(html.unescape(strip_tags(main.replace("><", "> <"))))

    return words
