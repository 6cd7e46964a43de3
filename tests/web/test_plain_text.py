"""Another client's websocket, which sends Evennia's plain `text`."""

import re

import pytest

from harness.live import PASSWORD

pytestmark = [pytest.mark.live, pytest.mark.slow]

POSING = """([address, password]) => new Promise((resolve) => {
  const socket = new WebSocket(address, "v1.evennia.com");
  const type = (line) => socket.send(JSON.stringify(["text", [line], {}]));
  let heard = "";
  socket.onmessage = async ({ data }) => {
    const [name, [text]] = JSON.parse(data);
    if (name === "text") heard += text;
    if (data.includes("quit to leave")) type(`connect admin ${password}`);
    if (data.includes("counts 49.")) resolve(heard);
    if (!data.includes("You become")) return;
    type("@reload");
    for (let number = 0; number < 50; number++) {
      type(`:counts ${number}.`);
      await new Promise((later) => setTimeout(later, 100));
    }
  };
  setTimeout(() => resolve(heard), 90_000);
})"""


def test_its_lines_wait_out_a_reload(page, game):
    page.goto("/webclient/")
    heard = page.evaluate(POSING, [f"ws://127.0.0.1:{game.port + 2}", PASSWORD])
    assert "The game is away" in heard
    assert re.findall(r"counts (\d+)", heard) == [*map(str, range(50))]
