"""What is waiting for a player who logs in."""

from maple_shade.rules.phrases import counted
from maple_shade.world.community import boards, mail, requests
from maple_shade.world.kernel import roles
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet


def waiting_for(sheet: Sheet) -> list[str]:
    lines = []
    if letters := mail.count_unread(sheet):
        lines.append(f"[Mail] You have {counted(letters, 'unread letter')}. To read: mail/next")
    if posts := boards.count_unread(sheet):
        lines.append(f"[Board] You have {counted(posts, 'unread post')}. To read: +bbnext")
    if answered := requests.count_answered(sheet):
        lines.append(f"[Request] There is news on {counted(answered, 'request')} of yours: +myjobs")
    if roles.holds(sheet.puppet, Role.STORYTELLER):
        queue = requests.queue(sheet).filter(closed=False)
        if waiting := queue.count():
            fresh = requests.unread(queue, sheet, as_staff=True).count()
            lines.append(f"[Request] {counted(waiting, 'open request')}, {fresh} unread: +jobs")
    return lines
