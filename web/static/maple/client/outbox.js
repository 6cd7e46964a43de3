// Lines that the game has not yet acknowledged. One is on its way at a time, so they keep their order.

import { byId, element } from "./elements.js";
import { forget, keysOf, store, stored } from "./storage.js";

const SENT_AGAIN_AFTER = 3000;
// The game takes 80 messages a second from one connection.
const LEAST_GAP = 20;

export class Outbox {
  #list = byId("outbox");
  #lines = [];
  #owner = "";
  #open = false;
  #timer;

  /** `send` gets a Maple.Line, and `handBack` the text of a line that did not take effect. */
  constructor({ send, handBack }) {
    this.send = send;
    this.handBack = handBack;
  }

  /** The link is up and this character is playing. What an earlier page left goes too. */
  open(name) {
    if (this.#open && name === this.#owner) return;
    if (name !== this.#owner) this.disown(false);
    this.#owner = name;
    this.#open = true;
    const known = new Set(this.#lines.map(({ key }) => key));
    for (const key of keysOf("localStorage", this.#prefix)) {
      const line = stored("localStorage", key);
      if (line && !known.has(line.key)) this.#lines.push(line);
    }
    this.#lines.sort((one, other) => one.typedAt - other.typedAt);
    this.#draw();
    this.#sendFirst();
  }

  close() {
    this.#open = false;
    clearTimeout(this.#timer);
  }

  /** Leaves nothing on show. If their writer chose to leave, those not yet sent become drafts. */
  disown(quitting) {
    this.close();
    if (quitting) for (const line of this.#lines) this.#remove(line, !line.sent);
    this.#lines = [];
    this.#draw();
  }

  /** A button's line has its `stamp`. It was not `typed`, so it has no place in the box. */
  add(text, { talk, place, typed, stamp }) {
    const last = this.#lines.at(-1);
    const typedAt = Math.max(Date.now(), (last?.typedAt ?? 0) + 0.01);
    const line = { key: newKey(), text, talk, typed, stamp, typedAt, place: last ? null : place };
    this.#lines.push(line);
    store("localStorage", this.#prefix + line.key, line);
    this.#list.append(this.#row(line));
    if (!last) this.#sendFirst();
  }

  acknowledge({ key, handling }) {
    const [first] = this.#lines;
    if (first?.key !== key) return;
    // What was typed after a stale line may have counted on it.
    const settled = this.#lines.filter((line) => line === first || (handling === "stale" && !line.sent));
    for (const line of settled) this.#remove(line, handling !== "done");
    this.#sendFirstIn(LEAST_GAP);
  }

  get #prefix() {
    return `line:${this.#owner}:`;
  }

  #sendFirst() {
    const [line] = this.#lines;
    if (!line || !this.#open) return;
    const { key, text, talk, place, stamp } = line;
    const age = (Date.now() - line.typedAt) / 1000;
    this.send({ key, text, talk, place, stamp, age, who: this.#owner });
    line.sent = true;
    line.row.querySelector("button")?.remove();
    this.#sendFirstIn(SENT_AGAIN_AFTER);
  }

  #sendFirstIn(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sendFirst(), wait);
  }

  #remove(line, unused) {
    // In this order, so that the text is stored somewhere at every moment.
    if (unused && line.typed) this.handBack(line.text);
    forget("localStorage", this.#prefix + line.key);
    this.#lines = this.#lines.filter((other) => other !== line);
    line.row.remove();
  }

  #draw() {
    this.#list.replaceChildren(...this.#lines.map((line) => this.#row(line)));
  }

  // Once a line has gone out, only the game can say whether it took effect.
  #row(line) {
    const takeBack = !line.sent && element("button", { type: "button" }, "Take back");
    if (takeBack) takeBack.addEventListener("click", () => this.#remove(line, true));
    const text = element("span", {}, line.text.replaceAll("%r", " "));
    line.row = element("li", {}, element("small", {}, "Waiting to send"), text, takeBack);
    return line.row;
  }
}

// Not crypto.randomUUID, which a page served without TLS lacks.
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
