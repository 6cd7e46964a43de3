"""Long replies a page at a time, so that none holds up the game or floods a client."""

from collections.abc import Iterable, Iterator
from itertools import chain

from evennia.accounts.accounts import DefaultAccount
from evennia.objects.objects import DefaultObject

from maple_shade.wording.blocks import Block, Fields, Table
from maple_shade.world import recording
from maple_shade.world.kernel import messages, roles

MOST_LINES = 200
MOST_CHARACTERS = 16_000

type Reader = DefaultObject | DefaultAccount


def show(reader: Reader, blocks: Iterable[Block]) -> None:
    """Send the first page, and keep any more for +more. `blocks` is read only that far."""
    page, rest = _first_page(iter(blocks))
    if rest is not None:
        page.append("[More] To read on: +more")
        _keep(reader, rest)
    messages.send([reader], *page)


def read_on(reader: Reader) -> bool:
    """Whether there was any more to send."""
    rest = _keeper(reader).ndb.unread_pages
    if rest is not None:
        _keep(reader, None)
        show(reader, rest)
    return rest is not None


def _keeper(reader: Reader) -> Reader:
    """The account, since some commands are its own and others its character's."""
    player = roles.player_of(reader)
    return getattr(player, "account", None) or player


def _keep(reader: Reader, rest: Iterator[Block] | None) -> None:
    memory = _keeper(reader).ndb
    recording.after_commit(lambda: setattr(memory, "unread_pages", rest))


def _first_page(blocks: Iterator[Block]) -> tuple[list[Block], Iterator[Block] | None]:
    page: list[Block] = []
    lines, characters = MOST_LINES, MOST_CHARACTERS
    for block in blocks:
        for fitted, size in enumerate(_sizes(block)):
            lines, characters = lines - 1, characters - size
            if min(lines, characters) < 0 and (page or fitted):
                if fitted and isinstance(block, Table | Fields):
                    page.append(_with_rows(block, slice(fitted)))
                    block = _with_rows(block, slice(fitted, None))
                return page, chain([block], blocks)
        page.append(block)
    return page, None


def _with_rows(block: Table | Fields, some: slice) -> Block:
    if isinstance(block, Table):
        return Table(block.header, block.rows[some])
    return Fields(block.rows[some])


def _sizes(block: Block) -> Iterable[int]:
    """The length of each part that could begin a page."""
    if isinstance(block, Table | Fields):
        return (sum(map(len, row)) for row in block.rows)
    return [len(block if isinstance(block, str) else block.text)]
