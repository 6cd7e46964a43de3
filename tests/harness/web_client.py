"""Using the web client as a player does."""


def enter(page, line):
    box = page.get_by_label("Pose or command")
    box.fill(line)
    box.press("Enter")
