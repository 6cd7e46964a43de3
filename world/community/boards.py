"""Bulletin boards, their posts, and who has read which."""

from django.db.models import QuerySet

from maple_shade.rules.names import fold
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import titled
from maple_shade.wording.names import unfit_name
from maple_shade.world.community import whereabouts
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.actors import is_staff
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Board, Post, PostMark

_FIRST = {
    "Announcements": Board.Access.ANNOUNCEMENTS,
    "General": Board.Access.OPEN,
    "Rumors": Board.Access.OPEN,
}


def every() -> list[Board]:
    """A new game gets its first boards when they are first asked for."""
    if not Board.objects.exists():
        for number, (name, access) in enumerate(_FIRST.items(), 1):
            Board.objects.create(number=number, name=name, access=access)
    return list(Board.objects.order_by("number"))


def may_read(sheet: Sheet, board: Board) -> bool:
    return board.access != Board.Access.STAFF or is_staff(sheet.puppet)


def readable(sheet: Sheet) -> list[Board]:
    return [board for board in every() if may_read(sheet, board)]


def unread(sheet: Sheet) -> QuerySet[Post]:
    posts = Post.objects.exclude(marks__sheet=sheet).order_by("board__number", "number")
    return posts if is_staff(sheet.puppet) else posts.exclude(board__access=Board.Access.STAFF)


def mark_read(sheet: Sheet, posts: list[Post]) -> None:
    marks = [PostMark(post=post, sheet=sheet) for post in posts]
    PostMark.objects.bulk_create(marks, ignore_conflicts=True)


def publish(sheet: Sheet, board: Board, title: str, text: str) -> Post:
    _must_be_able_to_post(sheet, board)
    board.posted += 1
    board.save()
    post = board.posts.create(number=board.posted, sheet=sheet, title=titled(title), text=text)
    mark_read(sheet, [post])
    readers = (one for one in whereabouts.online() if one != sheet and may_read(one, board))
    messages.send(
        [one.puppet for one in readers],
        f"[Board] {sheet.name} posts on {board.name}: {post.title}. "
        f"To read it: +bbread {post.label}",
    )
    return post


def edit(sheet: Sheet, post: Post, text: str) -> None:
    if post.sheet != sheet:
        raise Refusal(f"Only {post.sheet.name}, who wrote post {post.label}, can change it.")
    _must_be_able_to_post(sheet, post.board)
    post.text, post.edited = text, True
    post.save()


def remove(sheet: Sheet, post: Post) -> None:
    if post.sheet != sheet:
        if not is_staff(sheet.puppet):
            raise Refusal(f"Only {post.sheet.name} or the staff can remove post {post.label}.")
        messages.tell(post.sheet, f"[Board] {sheet.name} removes your post {quoted(post.title)}.")
    post.delete()


def _must_be_able_to_post(sheet: Sheet, board: Board) -> None:
    if board.access != Board.Access.OPEN and not is_staff(sheet.puppet):
        raise Refusal(f"Only the staff can post on {board.name}. +bbread lists the other boards.")


def create(name: str, access: str) -> Board:
    _must_be_free(name)
    return Board.objects.create(number=every()[-1].number + 1, name=name, access=access)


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
