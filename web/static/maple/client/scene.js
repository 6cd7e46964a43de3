// The scene pane: it follows new lines unless its reader has scrolled back.

import { drawBlocks, refilled } from "./blocks.js";
import { byId, element } from "./elements.js";
import { drawMarkup } from "./markup.js";

const MOST_MESSAGES = 2000;
const NEARLY_THE_END = 60;

export class Scene {
  #pane = byId("scene");
  #latest = byId("latest");
  #following = true;
  #title = document.title;
  #unread = 0;
  #marked;

  /** `askWhy` gets a roll's number, and says whether it could ask the game. */
  constructor(askWhy) {
    const pane = this.#pane;
    let top = 0;
    pane.addEventListener("scroll", () => {
      const atEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEARLY_THE_END;
      // Lines can arrive between a scroll and its event, so only going up stops the following.
      this.#following = atEnd || (this.#following && pane.scrollTop >= top);
      top = pane.scrollTop;
      if (this.#following) this.#latest.hidden = true;
    });
    new ResizeObserver(() => this.#following && this.toEnd()).observe(pane);
    this.#latest.addEventListener("click", () => this.toEnd());
    pane.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-roll]");
      if (button) this.#toggleWhy(button, askWhy);
    });
    document.addEventListener("visibilitychange", () => this.#count(0));
  }

  show(html, { type = "", blocks } = {}) {
    const kind = /^[a-z]+$/.test(type) ? type : "game";
    const shapes = blocks && kind === "help" ? refilled(blocks) : blocks;
    const drawn = shapes ? drawBlocks(shapes) : drawMarkup(html, kind);
    this.#add(element("div", { class: `message ${kind}` }, drawn));
    if (document.hidden) this.#count(this.#unread + 1);
  }

  echo(line) {
    this.#add(element("div", { class: "message typed", "aria-hidden": true }, line));
  }

  explain({ number, blocks }) {
    for (const why of this.#pane.querySelectorAll(".why[aria-busy]")) {
      if (why.dataset.number !== number) continue;
      why.replaceChildren(...drawBlocks(blocks));
      why.removeAttribute("aria-busy");
      why.scrollIntoView({ block: "nearest" });
    }
  }

  /** Notes where the lines of a new connection begin. */
  mark() {
    this.#marked = this.#pane.lastElementChild;
  }

  clearToMark() {
    while (this.#marked?.isConnected) this.#pane.firstChild.remove();
    this.#count(0);
    this.toEnd();
  }

  toEnd() {
    this.#following = this.#latest.hidden = true;
    this.#pane.scrollTop = this.#pane.scrollHeight;
  }

  #add(message) {
    this.#pane.append(message);
    if (this.#pane.childElementCount > MOST_MESSAGES) this.#pane.firstElementChild.remove();
    if (this.#following) this.toEnd();
    else this.#latest.hidden = false;
  }

  #toggleWhy(button, askWhy) {
    const number = button.dataset.roll;
    if (button.why) {
      button.why.remove();
      button.why = null;
    } else if (askWhy(number)) {
      button.why = element("div", { class: "why", "data-number": number, "aria-busy": true });
      (button.closest("p") ?? button).after(button.why);
    }
    button.setAttribute("aria-expanded", Boolean(button.why));
  }

  #count(unread) {
    this.#unread = unread;
    document.title = unread ? `(${unread}) ${this.#title}` : this.#title;
  }
}
