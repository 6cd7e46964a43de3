from evennia.utils.text2html import TextToHTMLparser, parse_html

from maple_shade.server.tuning import html_once


def test_a_line_is_turned_into_html_once_for_each_way_of_showing_it(monkeypatch):
    line, stock, parsed = "|r<Rain>|n", TextToHTMLparser.parse, []
    expected = [parse_html(line, strip_ansi=plain) for plain in (False, True)]
    monkeypatch.setattr(
        TextToHTMLparser, "parse", lambda *a, **k: parsed.append(1) or stock(*a, **k)
    )
    html_once.start_plugin_services(None)
    assert [parse_html(line, strip_ansi=plain) for plain in (False, True) * 2] == expected * 2
    assert expected[0] != expected[1]
    assert len(parsed) == 2
