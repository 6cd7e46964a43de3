"""What a character looks like in each form. Like any description, it is kept on the body."""

from evennia.objects.objects import DefaultObject

_CATEGORY = "maple_form_desc"


def read(body: DefaultObject, form: str) -> str:
    return str(body.attributes.get(form, category=_CATEGORY) or "") if form else ""


def write(body: DefaultObject, form: str, text: str) -> None:
    body.attributes.add(form, text, category=_CATEGORY)


def clear(body: DefaultObject, form: str) -> None:
    body.attributes.remove(form, category=_CATEGORY)
