// The scene pane: it follows new lines unless its reader has scrolled back.

import { drawBlocks } from "./blocks.js";
import { byId, element } from "./elements.js";
import { drawMarkup } from "./markup.js";
import { showAsVoid } from "./rolls.js";

const MOST_MESSAGES = 2500;
const MOST_ROLLS_ASKED_ABOUT = 500;
const NEARLY_THE_END = 60;
// For what has no number, such as the look at a login, which goes after the lines that were missed.
const UNPLACED = Infinity;

export class Scene {
  #pane = byId("scene");
  #latest = byId("latest");
  #following = true;
  #title = document.title;
  #unread = 0;
  #marked;
  #numbers = new Set();
  #void = new Set();
  #unreadMark = element("h2", { class: "unread" }, "Unread");
  #marking = false;

  /** `askWhy` gets a roll's number, and says whether it could ask the game. */
  constructor(askWhy) {
    const pane = this.#pane;
    let top = 0;
    pane.addEventListener("scroll", () => {
      // Lines can arrive between a scroll and its event, so only going up stops the following.
      this.#following = this.#atEnd || (this.#following && pane.scrollTop >= top);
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

  /** A line that has a `number` is shown once, however often it comes. */
  show(html, { type = "", blocks, number = UNPLACED, replayed } = {}) {
    const lines = replayed ? [...this.#pane.children] : [];
    if (this.#numbers.has(number)) return;
    const kind = /^[a-z]+$/.test(type) ? type : "game";
    const drawn = blocks ? drawBlocks(blocks, kind) : drawMarkup(html, kind);
    const message = Object.assign(element("div", { class: `message ${kind}` }, drawn), { number });
    this.#strikeOut(message);
    if (number !== UNPLACED) this.#numbers.add(number);
    // A screen reader is not to read out again what its user has heard.
    if (replayed === "seen") message.setAttribute("aria-live", "off");
    this.#add(message, firstAfter(number, lines));
    if (replayed === "unread" && !this.#marking) {
      this.#marking = true;
      message.before(this.#unreadMark);
    }
    if (document.hidden && replayed !== "seen") this.#count(this.#unread + 1);
  }

  get rollsShown() {
    const labels = [...this.#pane.querySelectorAll("[data-roll]")].map(({ dataset }) => dataset.roll);
    return [...new Set(labels)].slice(-MOST_ROLLS_ASKED_ABOUT);
  }

  markVoid(labels) {
    for (const label of labels) this.#void.add(label);
    this.#strikeOut(this.#pane);
  }

  /** Whatever is replayed from now on comes after all that is here. */
  settle() {
    for (const line of this.#pane.children) if (line.number === UNPLACED) line.number = 0;
  }

  /** Coming back to the same room needs no second look at it. */
  dropNewLooks() {
    for (const look of this.#pane.querySelectorAll(".message.look")) if (look.number) look.remove();
  }

  caughtUp() {
    if (this.#marking && this.#following) {
      this.toEnd();
      this.#pane.scrollTop = Math.min(this.#pane.scrollTop, this.#unreadMark.offsetTop - NEARLY_THE_END);
      this.#following = this.#atEnd;
      this.#latest.hidden = this.#following;
    }
    this.#marking = false;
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
    this.settle();
  }

  clearToMark() {
    while (this.#marked?.isConnected) this.#dropOldest();
    this.#count(0);
    this.toEnd();
  }

  toEnd() {
    this.#following = this.#latest.hidden = true;
    this.#pane.scrollTop = this.#pane.scrollHeight;
  }

  get #atEnd() {
    const pane = this.#pane;
    return pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEARLY_THE_END;
  }

  #strikeOut(within) {
    for (const roll of within.querySelectorAll("[data-roll]:not(.void)")) {
      if (this.#void.has(roll.dataset.roll)) showAsVoid(roll);
    }
  }

  #dropOldest() {
    this.#numbers.delete(this.#pane.firstChild.number);
    this.#pane.firstChild.remove();
  }

  #add(message, before = null) {
    this.#pane.insertBefore(message, before);
    if (this.#pane.childElementCount > MOST_MESSAGES) this.#dropOldest();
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

function firstAfter(number, lines) {
  let at = lines.findIndex((line) => line.number > number && line.number !== UNPLACED);
  if (at < 0) at = lines.length;
  while (lines[at - 1]?.number === UNPLACED) at--;
  return lines[at] ?? null;
}
