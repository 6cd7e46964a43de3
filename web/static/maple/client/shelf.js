// The drafts that are not in the pose box, listed just above it.

import { byId, element } from "./elements.js";

const PREVIEW = 120;

export class Shelf {
  #list = byId("unsent");
  #shown = "";

  /** Each gets the text of the draft whose button was pressed. */
  constructor({ take, dismiss }) {
    this.take = take;
    this.dismiss = dismiss;
  }

  show(texts, isSecret) {
    const shown = JSON.stringify(texts);
    // Drawn again at each key, it would be read out again too.
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#list.replaceChildren(...texts.map((text) => this.#row(text, isSecret(text))));
  }

  #row(text, secret) {
    const preview = secret ? "a line that may hold a password" : text.slice(0, PREVIEW);
    const label = element("b", {}, "Not sent: ");
    const take = element("button", { class: "take", title: "Put it in the box" }, label, preview);
    const dismiss = element("button", { "aria-label": "Move it to the history" }, "×");
    take.addEventListener("click", () => this.take(text));
    dismiss.addEventListener("click", () => this.dismiss(text));
    return element("div", {}, take, dismiss);
  }
}
