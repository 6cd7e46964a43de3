"""A vampire's evening on a real server."""

import pytest

from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_struggle_and_the_nights_outlast_a_reload(game):
    admin, ann = game.connect(), game.create("Ann")
    ann.type("+stat creature=vampire, clan=Brujah, generation=5, conscience=3, self-control=3")
    ann.type("+stat courage=4, str=2")
    ann.type("+boost strength=2")
    admin.type("+dice/load Ann=6 6 6 6 8 2 2 2 2 3")
    assert ann.type("+roll strength").endswith("4 successes")
    assert "1 of 5" in flat(ann.type("+frenzy 6"))
    game.reload()
    assert "flies into a frenzy" in ann.type("+frenzy")
    admin.type("+time/advance 3 days")
    news = flat(ann.heard())
    assert "Frenzied has run out" in news
    assert "Blood 12/15" in news
    game.reload()
    assert "Blood 12/15" in flat(ann.type("+sheet"))
