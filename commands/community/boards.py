"""Bulletin boards, under the names that MUSH players know."""

from collections.abc import Mapping
from itertools import accumulate

from django.db.models import Count

from maple_shade.commands import paging
from maple_shade.commands.base import split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.names import choose, fold, pick_own_first
from maple_shade.rules.phrases import counted, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Fields, Heading, Speech, Table
from maple_shade.wording.community.stamps import day_words, stamp_words
from maple_shade.world.community import boards
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models.community import Board, Post

_POSTS_LISTED = 100
_READ_AT_ONCE = 10
_POSTERS = {"open": "anyone", "announcements": "staff", "staff": "staff, hidden from players"}


class BoardCommand(CommunityCommand):
    help_category = "Staff and mail"

    def board(self, typed: str) -> Board:
        own = boards.own_boards(self.actor.sheet)
        by_number = {str(board.number): board for board in own.values() if board.number}
        if typed in by_number:
            return by_number[typed]
        others = boards.other_boards(self.actor.sheet)
        return pick_own_first(typed, own, others, "board", "+bbread lists them.")

    def handle(self, board: Board) -> str:
        return boards.handle(self.actor.sheet, board)

    def label(self, post: Post) -> str:
        return boards.label(self.actor.sheet, post)

    def post(self, typed: str, usage: str = "<board>/<post>") -> Post:
        name, which = split(typed, "/")
        self.needs(usage, name, which)
        board = self.board(name)
        number = int(which) if which.isascii() and which.isdigit() and len(which) < 10 else 0
        if post := board.posts.filter(number=number).first():
            return post
        raise Refusal(
            f"{board.title} has no post {quoted(which)}. To list them: +bbread {self.handle(board)}"
        )

    def list_boards(self, named: Mapping[str, Board]) -> None:
        counts = boards.unread(self.actor.sheet).order_by().values_list("board")
        unread = dict(counts.annotate(Count("id")))
        rows = [
            (
                board.group.table() if board.group else str(board.number),
                name,
                str(board.posts.count()),
                str(unread.get(board.pk, "")),
                "members, hidden from others" if board.group else _POSTERS[board.access],
            )
            for name, board in named.items()
        ]
        self.reply(
            Heading("Bulletin boards"),
            Table(("Board", "Name", "Posts", "Unread", "Posted by"), rows),
            "To list one: +bbread <board>",
        )

    def read(self, posts: list[Post]) -> None:
        for index, post in enumerate(posts):
            posted = stamp_words(post.made) + (", edited since" if post.edited else "")
            named = "" if post.board.group else f"{post.board.name} "
            self.reply(
                *([""] if index else []),
                Heading(f"{named}{self.label(post)}: {post.title}"),
                Fields([("From", post.sheet.name), ("Posted", posted)]),
                Speech(post.text),
            )
        boards.mark_read(self.actor.sheet, posts)

    def read_unread(self, board: Board | None, most: int) -> None:
        unread = boards.unread(self.actor.sheet, board)
        if not (posts := list(unread[:most])):
            self.reply(f"You have read every post{f' on {board.title}' if board else ''}.")
            return
        # What is not shown must stay unread.
        lengths = accumulate(len(post.text) for post in posts)
        self.read(posts[: max(1, sum(length <= paging.MOST_CHARACTERS for length in lengths))])
        if left := unread.count():
            self.reply(f"[Board] {counted(left, 'more post')} unread.")


class CmdBBRead(BoardCommand):
    """
    Read the bulletin boards.

    Usage:
      +bbread                    list the boards
      +bbread <board>            list a board's posts
      +bbread <board>/<post>     read one
      +bbread <board>/u          read those that you have not

    Examples:
      +bbread
      +bbread general

    Give a board by its number or name. Your cell and each of your factions has
    one, which goes by its name. See also +bbnext and +bbcatchup.
    """

    key = "+bbread"
    aliases = ("+bb", "+bbscan")

    def do(self) -> None:
        name, which = split(self.text, "/")
        if not self.text:
            self.list_boards(boards.own_boards(self.actor.sheet))
        elif not which:
            self.list_posts(self.board(name))
        elif fold(which) in ("u", "unread"):
            self.read_unread(self.board(name), _READ_AT_ONCE)
        else:
            self.read([self.post(self.text)])

    def list_posts(self, board: Board) -> None:
        unread = boards.unread(self.actor.sheet, board).values_list("id", flat=True)
        handle = self.handle(board)
        latest = list(board.posts.select_related("sheet").order_by("-number")[:_POSTS_LISTED])
        rows = [
            (
                f"{handle}/{post.number}",
                post.sheet.name,
                day_words(post.made) + (", unread" if post.pk in unread else ""),
                post.title,
            )
            for post in reversed(latest)
        ]
        if not rows:
            self.reply(f"{board.title} has no posts.")
            return
        cut = f", the latest {_POSTS_LISTED} posts" if board.posts.count() > len(rows) else ""
        self.reply(
            Heading(board.title + cut),
            Table(("Post", "From", "Posted", "Title"), rows),
            f"To read one: +bbread {handle}/{latest[0].number}",
        )


class CmdBBNext(BoardCommand):
    """
    Read your next unread post.

    Usage:
      +bbnext [<board>]

    Example:
      +bbnext
    """

    key = "+bbnext"
    aliases = ("+bbnew",)

    def do(self) -> None:
        self.read_unread(self.board(self.text) if self.text else None, most=1)


class CmdBBCatchUp(BoardCommand):
    """
    Mark posts as read, without reading them.

    Usage:
      +bbcatchup <board>
      +bbcatchup all

    Example:
      +bbcatchup all
    """

    key = "+bbcatchup"

    def do(self) -> None:
        self.needs("<board>, or all", self.text)
        board = None if fold(self.text) == "all" else self.board(self.text)
        boards.mark_read(self.actor.sheet, posts := list(boards.unread(self.actor.sheet, board)))
        self.reply(f"[Board] {counted(len(posts), 'post')} marked as read.")


class CmdBBPost(BoardCommand):
    """
    Post on a bulletin board.

    Usage:
      +bbpost <board>/<title>=<text>

    Example:
      +bbpost general/Friday night=Who is up for the haunted house?%rPage me.
    """

    key = "+bbpost"
    in_colour = True

    def do(self) -> None:
        usage = "<board>/<title>=<text>"
        head, text = self.head_and_text(usage)
        name, title = split(head, "/")
        self.needs(usage, name, title)
        post = boards.publish(self.actor.sheet, self.board(name), title, text)
        self.reply(f"[Board] Your post is on {post.board.title}, as {self.label(post)}.")


class CmdBBEdit(BoardCommand):
    """
    Replace the text of a post of yours.

    Usage:
      +bbedit <board>/<post>=<text>

    Example:
      +bbedit general/1=Moved to Saturday.
    """

    key = "+bbedit"
    in_colour = True

    def do(self) -> None:
        usage = "<board>/<post>=<text>"
        head, text = self.head_and_text(usage)
        boards.edit(self.actor.sheet, post := self.post(head, usage), text)
        self.reply(f"[Board] Post {self.label(post)} is changed.")


class CmdBBRemove(BoardCommand):
    """
    Take down a post of yours.

    Usage:
      +bbremove <board>/<post>

    Example:
      +bbremove general/1

    The staff can remove anyone's. The other posts keep their numbers.
    """

    key = "+bbremove"

    def do(self) -> None:
        boards.remove(self.actor.sheet, post := self.post(self.text))
        self.reply(f"[Board] Post {self.label(post)} is removed.")


class CmdBoard(BoardCommand):
    """
    Create, change and delete bulletin boards.

    Usage:
      +board
      +board/create <name>[=<access>]    +board/access <board>=<access>
      +board/rename <board>=<name>       +board/delete[/force] <board>

    Example:
      +board/create Plots=staff

    For storytellers. The access is open (anyone posts), announcements (the staff
    post, and anyone reads) or staff (hidden from players). Deleting a board that
    has posts takes /force. +board also lists the board of every cell and faction,
    which you can read and post on.
    """

    key = "+board"
    role = Role.STORYTELLER
    verbs = dict.fromkeys(("create", "access", "rename", "delete"), Role.STORYTELLER)
    flags = {"force": "force"}

    def do(self) -> None:
        self.takes_nothing()
        sheet = self.actor.sheet
        self.list_boards(boards.own_boards(sheet) | boards.other_boards(sheet))

    def numbered(self, typed: str) -> Board:
        board = self.board(typed)
        if board.group:
            raise Refusal(f"That is the board of {board.title}, and follows its name and members.")
        return board

    def do_create(self) -> None:
        name, typed = split(self.text, "=")
        self.needs("<name>[=<access>]", name)
        self._describe(boards.create(name, _access(typed or Board.Access.OPEN)))

    def do_access(self) -> None:
        name, typed = self.both("<board>=<access>")
        board = self.numbered(name)
        board.access = _access(typed)
        board.save()
        self._describe(board)

    def do_rename(self) -> None:
        old, new = self.both("<board>=<name>")
        boards.rename(board := self.numbered(old), new)
        self._describe(board)

    def do_delete(self) -> None:
        self.needs("<board>", self.text)
        boards.delete(board := self.numbered(self.text), with_posts="force" in self.chosen)
        self.reply(f"[Board] {board.name} is deleted.")

    def _describe(self, board: Board) -> None:
        posters = _POSTERS[board.access]
        self.reply(f"[Board] Board {board.number} is {board.name}, for posts by {posters}.")


def _access(typed: str) -> str:
    return choose(typed, Board.Access.values, "access")
