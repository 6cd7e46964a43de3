"""Blocks as HTML. Every string goes through the template's escaping."""

import re
from collections.abc import Iterable

from django.template.loader import render_to_string

from maple_shade.wording.block_data import Data, as_data
from maple_shade.wording.blocks import Block

_SOURCE = re.compile(r"(House|Base|Ruling)\. ")


def as_html(blocks: Iterable[Block]) -> str:
    shaped: list[Data] = []
    for block in as_data(block for block in blocks if block != ""):
        text = block["text"] if block["type"] == "text" else ""
        if text.startswith("- "):
            if not shaped or shaped[-1]["type"] != "list":
                shaped.append({"type": "list", "points": []})
            shaped[-1]["points"].append(text[2:])
        elif source := _SOURCE.match(text):
            shaped.append({**block, "source": source[1], "text": text[source.end() :]})
        else:
            shaped.append(block)
    return render_to_string("maple/blocks.html", {"blocks": shaped})
