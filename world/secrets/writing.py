"""A storyteller writes secrets, and ties them to research."""

from django.db.models import Prefetch, QuerySet

from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import titled
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world import recording, tactics
from maple_shade.world.kernel import messages
from maple_shade.world.models import Clue, Knowledge, Secret, Sheet

MOST_SUCCESSES = 100


def every() -> QuerySet[Secret]:
    """Newest first, each with who knows it and what uncovers it."""
    known = Knowledge.objects.select_related("sheet", "source").order_by("id")
    clues = Clue.objects.select_related("subject").order_by("id")
    secrets = Secret.objects.order_by("-id")
    return secrets.prefetch_related(Prefetch("known", known), Prefetch("clues", clues))


def _free_title(typed: str, but_for: Secret | None = None) -> str:
    title = titled(typed)
    # It must be possible to type it in a command.
    if not fold(title) or title.startswith("/") or "=" in title:
        raise Refusal("A secret needs a title, with no = in it and no / at its start.")
    if Secret.objects.filter(folded=fold(title)).first() not in (None, but_for):
        raise Refusal(f"There is a secret called {quoted(title)} already.")
    return title


def checked_text(text: str) -> str:
    if not text:
        raise Refusal("There is nothing written.")
    if len(text) > LONGEST_LINE:
        raise Refusal(f"That can be at most {LONGEST_LINE:,} characters long, not {len(text):,}.")
    return text


def write(author: Sheet, title: str, text: str) -> Secret:
    title = _free_title(title)
    secret = Secret(title=title, folded=fold(title), author=author, written_at=recording.now())
    secret.change(text=checked_text(text))
    return secret


def rename(secret: Secret, title: str) -> None:
    title = _free_title(title, but_for=secret)
    secret.change(title=title, folded=fold(title))


def rewrite(secret: Secret, text: str) -> None:
    if checked_text(text) == secret.text:
        return
    secret.change(text=text)
    known = Knowledge.objects.filter(secret=secret).select_related("sheet")
    known.update(read=False)
    messages.send(
        messages.connected(knowledge.sheet for knowledge in known),
        f"[Secret] A secret that you know has been rewritten: +secrets {secret.title}",
    )


def delete(secret: Secret) -> None:
    for row in (*Knowledge.objects.filter(secret=secret), *Clue.objects.filter(secret=secret)):
        row.delete()
    secret.delete()


def attach(secret: Secret, subject: Sheet, successes: int) -> str:
    if not tactics.existing_entities().filter(sheet=subject).exists():
        raise Refusal(f"{subject.name} is no entity, and so cannot be researched.")
    clue = Clue.objects.filter(secret=secret, subject=subject).first()
    (clue or Clue(secret=secret, subject=subject)).change(successes=successes)
    needed = counted(successes, "success")
    return f"Research on {subject.name} uncovers {quoted(secret.title)} at {needed}."


def detach(secret: Secret, subject: Sheet) -> str:
    if not (clue := Clue.objects.filter(secret=secret, subject=subject).first()):
        raise Refusal(f"{quoted(secret.title)} is not tied to research on {subject.name}.")
    clue.delete()
    return f"Research on {subject.name} no longer uncovers {quoted(secret.title)}."
