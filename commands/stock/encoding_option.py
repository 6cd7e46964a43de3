"""What Evennia's `option` needs here for encodings, and for the game's own flags."""

from maple_shade.commands import encoding_choice
from maple_shade.commands.stock.bounds import Bounded
from maple_shade.rules.refusal import Refusal
from maple_shade.wording import encodings
from maple_shade.world.kernel import client_flags, messages

ENCODING_HELP = """
    If accents, quotes or dashes come out wrong, set your client's encoding. It
    is kept for that client, with no need of /save.

      option encoding            see which is in use, and why
      option encoding=cp1252     for Latin-1 or Windows text
      option encoding=ascii      plain forms of everything
      option encoding=utf-8      everything as it was written
      option encoding=auto       go by what your client says
"""


class EncodingOption(Bounded):
    def func(self) -> None:
        if not self.session:
            return
        if not self.args:
            self._list_or_save()
        elif self.lhs.upper() == "ENCODING" or (self.lhs.upper() == "UTF-8" and self.rhs):
            try:
                self._set_encoding()
            except Refusal as refusal:
                self.refuse(refusal)
                messages.note_refusal(self.caller)
        else:
            super().func()

    def _set_encoding(self) -> None:
        name = self.rhs or (encodings.AUTO if "clear" in self.switches else "")
        if self.lhs.upper() == "UTF-8":
            name = "utf-8" if name.lower() in ("true", "on", "1") else "ascii"
        if name:
            encoding_choice.choose(self.session, name)
        else:
            encoding_choice.describe(self.session)

    def _list_or_save(self) -> None:
        """Evennia takes every flag, and would hand one client's subscriptions to the next."""
        flags = self.session.protocol_flags
        shown = {name: flags[name] for name in flags if not name.startswith(client_flags.OURS)}
        if "save" not in self.switches:
            shown["ENCODING"] = encodings.written_in(flags)
        self.session.protocol_flags = shown
        try:
            super().func()
        finally:
            self.session.protocol_flags = flags
