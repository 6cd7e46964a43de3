"""Bulletin boards, their posts, and who has read which."""

from django.db.models import Count, F, Q, QuerySet

from maple_shade.rules.names import fold, told_apart
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import titled
from maple_shade.wording.names import unfit_name
from maple_shade.world.community import groups, whereabouts
from maple_shade.world.kernel import messages, mutes
from maple_shade.world.kernel.actors import is_staff
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Board, Post, PostMark
from maple_shade.world.models.groups import Group, owned_by
from maple_shade.world.models.statements import Prepared

_FIRST = {
    "Announcements": Board.Access.ANNOUNCEMENTS,
    "General": Board.Access.OPEN,
    "Rumors": Board.Access.OPEN,
}
_numbered = Prepared(lambda: Board.objects.exclude(number=None))
_unread_by_board = Prepared(
    lambda sheet_id: (
        Post.objects.exclude(pk__in=PostMark.objects.filter(sheet_id=sheet_id).values("post_id"))
        .values_list("board_id")
        .annotate(Count("id"))
    )
)


def every() -> list[Board]:
    """The numbered ones. A new game gets its first boards when they are first asked for."""
    numbered = Board.objects.exclude(number=None)
    if not numbered.exists():
        for number, (name, access) in enumerate(_FIRST.items(), 1):
            Board.objects.create(number=number, name=name, access=access)
    return list(numbered.order_by("number"))


def _of_group(group: Group) -> Board:
    """It is made when it is first asked for."""
    own = owned_by(group)
    return Board.objects.filter(**own).first() or Board.objects.create(**own)


def _follows(sheet: Sheet, board: Board) -> bool:
    if board.group:
        return board.group in groups.joined_by(sheet)
    return board.access != Board.Access.STAFF or is_staff(sheet.puppet)


def own_boards(sheet: Sheet) -> dict[str, Board]:
    """Those that they follow, by the names that they can type."""
    numbered = (board for board in every() if _follows(sheet, board))
    followed = (*numbered, *map(_of_group, groups.joined_by(sheet)))
    return told_apart((board.title, board) for board in followed)


def other_boards(sheet: Sheet) -> dict[str, Board]:
    """A storyteller can use any group's, but has no news of it."""
    named = ((group.name, _of_group(group)) for group in groups.overseen_by(sheet))
    return told_apart(named, taken=own_boards(sheet))


def handle(sheet: Sheet, board: Board) -> str:
    """What they type for it: its number, or else its name."""
    if board.number:
        return str(board.number)
    named = own_boards(sheet) if _follows(sheet, board) else other_boards(sheet)
    return next(name for name, other in named.items() if other == board)


def label(sheet: Sheet, post: Post) -> str:
    return f"{handle(sheet, post.board)}/{post.number}"


def unread(sheet: Sheet, board: Board | None = None) -> QuerySet[Post]:
    """On one board that they may read, or else on all that they follow."""
    order = F("board__number").asc(nulls_last=True), "board", "number"
    posts = Post.objects.exclude(marks__sheet=sheet).order_by(*order)
    if board:
        return posts.filter(board=board)
    followed = Q(number__isnull=False)
    if not is_staff(sheet.puppet):
        followed &= ~Q(access=Board.Access.STAFF)
    for group in groups.joined_by(sheet):
        followed |= Q(**owned_by(group))
    return posts.filter(board__in=Board.objects.filter(followed))


def count_unread(sheet: Sheet) -> int:
    """On all that they follow."""
    counts = dict(_unread_by_board(sheet.pk))
    followed = [board for board in _numbered() if board.pk in counts and _follows(sheet, board)]
    for group in groups.joined_by(sheet):
        followed += Board.objects.filter(**owned_by(group))
    return sum(counts.get(board.pk, 0) for board in followed)


def mark_read(sheet: Sheet, posts: list[Post]) -> None:
    marks = [PostMark(post=post, sheet=sheet) for post in posts]
    PostMark.objects.bulk_create(marks, ignore_conflicts=True)


def publish(sheet: Sheet, board: Board, title: str, text: str) -> Post:
    _must_be_able_to_post(sheet, board)
    board.posted += 1
    board.save()
    post = board.posts.create(number=board.posted, sheet=sheet, title=titled(title), text=text)
    mark_read(sheet, [post])
    readers = [one for one in whereabouts.online() if one != sheet and _follows(one, board)]
    news = f"[Board] {sheet.name} posts on {board.title}: {post.title}. To read it: +bbread"
    for reader in readers:
        messages.send([reader.puppet], f"{news} {label(reader, post)}")
    return post


def edit(sheet: Sheet, post: Post, text: str) -> None:
    if post.sheet != sheet:
        which = label(sheet, post)
        raise Refusal(f"Only {post.sheet.name}, who wrote post {which}, can change it.")
    _must_be_able_to_post(sheet, post.board)
    post.text, post.edited = text, True
    post.save()


def remove(sheet: Sheet, post: Post) -> None:
    if post.sheet != sheet:
        if not is_staff(sheet.puppet):
            which = label(sheet, post)
            raise Refusal(f"Only {post.sheet.name} or the staff can remove post {which}.")
        mutes.refuse(sheet.puppet, "remove another's post")
        messages.tell(post.sheet, f"[Board] {sheet.name} removes your post {quoted(post.title)}.")
    post.delete()


def _must_be_able_to_post(sheet: Sheet, board: Board) -> None:
    mutes.refuse(sheet.puppet)
    if board.access != Board.Access.OPEN and not is_staff(sheet.puppet):
        raise Refusal(f"Only the staff can post on {board.name}. +bbread lists the other boards.")


def create(name: str, access: str) -> Board:
    _must_be_free(name)
    last = max(board.number or 0 for board in every())
    return Board.objects.create(number=last + 1, name=name, access=access)


def rename(board: Board, name: str) -> None:
    _must_be_free(name, but_for=board)
    board.name = name
    board.save()


def _must_be_free(name: str, but_for: Board | None = None) -> None:
    if problems := unfit_name(name):
        raise Refusal(*problems)
    if any(fold(board.name) == fold(name) and board != but_for for board in every()):
        raise Refusal(f"There is a board called {name} already.")


def delete(board: Board, with_posts: bool) -> None:
    if len(every()) == 1:
        raise Refusal(f"{board.name} is the last board. Create another first.")
    if board.posts.exists() and not with_posts:
        raise Refusal(
            f"{board.name} has posts, and +undo cannot bring them back. "
            f"If you are sure: +board/delete/force {board.number}"
        )
    board.delete()
