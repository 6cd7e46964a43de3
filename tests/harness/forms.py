"""A page's forms as a browser without JavaScript reads them."""

import re
from collections import defaultdict
from html.parser import HTMLParser


class Form(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.options: dict[str, list[str]] = defaultdict(list)
        self.buttons: list[str] = []
        self._name, self._open = "", None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "button" and name:
            self.buttons.append(value)
        elif tag == "input" and given.get("type") in ("radio", "checkbox"):
            self._offer(name, value, "checked" in given)
        elif tag == "input":
            self.values[name] = value
        elif tag in ("select", "textarea"):
            self._name, self._open = name, (tag, given)
        elif tag == "option" and self._name:
            self._open = tag, given

    def handle_data(self, text):
        (tag, given), self._open = self._open or ("", {}), None
        if tag == "textarea" and self._name:
            self.values[self._name] = re.sub(r"\r?\n", "\r\n", text.removeprefix("\n"))
        elif tag == "option":
            chosen = "selected" in given or self._name not in self.values
            self._offer(self._name, given.get("value", text), chosen)

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._name = ""

    def _offer(self, name: str, value: str, chosen: bool) -> None:
        self.options[name].append(value)
        if chosen:
            self.values[name] = value
