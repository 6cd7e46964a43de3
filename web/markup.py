"""Blocks as HTML. Every string goes through the template's escaping, or a Linker's."""

from collections.abc import Iterable

from django.template.loader import render_to_string
from django.utils.text import slugify

from maple_shade.web.rule_links import Linker, link_cited
from maple_shade.wording.block_data import Data, as_data
from maple_shade.wording.blocks import Block
from maple_shade.wording.kernel.rule_pages import Paragraph
from maple_shade.wording.rolls.lines import Shown, roll_line, why


def as_html(blocks: Iterable[Block | Paragraph], link: Linker | None = None) -> str:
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
    if link:
        shaped = [block | _with_links(block, link) for block in shaped]
    return render_to_string("maple/blocks.html", {"blocks": shaped})


def anchor_of(heading: str) -> str:
    return f"on-{slugify(heading, allow_unicode=True)}"


def _with_links(block: Data, link: Linker) -> Data:
    match block["type"]:
        case "heading":
            return {"anchor": anchor_of(block["text"])}
        case "fields":
            return {"rows": [(label, link(value)) for label, value in block["rows"]]}
        case "table":
            return {"rows": [[*map(link, row)] for row in block["rows"]]}
        case "list":
            return {"points": [*map(link, block["points"])]}
    return {"text": link(block["text"])}


def explained(shown: Shown) -> dict[str, object]:
    """For roll.html: a roll that opens into its +why."""
    return {
        "line": roll_line(shown),
        "why": as_html(why(shown)[1:], link_cited),
        "void": shown.void,
    }
