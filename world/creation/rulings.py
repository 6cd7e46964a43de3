"""A storyteller's yes or no to a sheet, from a command or from the site."""

from maple_shade.world.creation import approval, review
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet


def approve(actor: Actor, sheet: Sheet, force: bool) -> None:
    """The caller has made sure that they have seen the sheet as it is."""
    actor.must_be(Role.STORYTELLER, "approve a sheet")
    news = approval.approve(sheet, force)
    messages.send([actor.body, sheet.puppet], news)
    messages.keep_for_login([sheet], [news])
    review.forget_read(actor, sheet)
    if getattr(sheet.puppet, "needs_approval", False):
        messages.tell(sheet, "[Sheet] Next: +ic takes you into town, and +shop sells gear.")


def send_back(actor: Actor, sheet: Sheet, why: str) -> None:
    actor.must_be(Role.STORYTELLER, "send a sheet back")
    approval.reject(sheet, why)
    review.forget_read(actor, sheet)
