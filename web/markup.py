"""Blocks as HTML. Every string goes through the template's escaping."""

from collections.abc import Iterable

from django.template.loader import render_to_string

from maple_shade.wording.block_data import Data, as_data
from maple_shade.wording.blocks import Block
from maple_shade.wording.kernel.rule_pages import Paragraph
from maple_shade.wording.rolls.lines import Shown, roll_line, why


def as_html(blocks: Iterable[Block | Paragraph]) -> str:
    shaped: list[Data] = []
    for block in blocks:
        if not isinstance(block, Paragraph):
            shaped += as_data([block] if block else [])
        elif not block.is_point:
            shaped.append({"type": "text", "text": block.text, "source": block.source})
        elif shaped and shaped[-1]["type"] == "list":
            shaped[-1]["points"].append(block.text)
        else:
            shaped.append({"type": "list", "points": [block.text]})
    return render_to_string("maple/blocks.html", {"blocks": shaped})


def explained(shown: Shown) -> dict[str, object]:
    """For roll.html: a roll that opens into its +why."""
    return {"line": roll_line(shown), "why": as_html(why(shown)[1:]), "void": shown.void}
