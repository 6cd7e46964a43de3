// Completing the word before the caret: a command first, and after a +command, a trait.

import { byId, element } from "./elements.js";

const MOST_SHOWN = 6;

export class Completion {
  words = { commands: [], traits: [] };
  #list = byId("suggestions");
  #box;
  #found = [];
  #start = 0;
  #end = 0;
  #chosen = 0;

  constructor(box) {
    this.#box = box;
    box.addEventListener("blur", () => this.close());
    box.addEventListener("selectionchange", () => this.#caretMoved() && this.close());
    // On mousedown, before the box would lose the focus.
    this.#list.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const index = [...this.#list.children].indexOf(event.target);
      if (index >= 0) this.#accept(index);
    });
  }

  offer() {
    const before = this.#box.value.slice(0, this.#box.selectionStart);
    const first = !/\s/.test(before);
    const [word] = first ? [before] : /[a-z]*$/i.exec(before);
    const known = first ? this.words.commands : before.startsWith("+") ? this.words.traits : [];
    const typed = word.toLowerCase();
    const fits = (name) => name.toLowerCase().startsWith(typed) && name.length > typed.length;
    const isSwitch = (name) => name.includes("/") && !typed.includes("/");
    this.#found = word.length < 2 ? [] : known.filter((name) => fits(name) && !isSwitch(name));
    this.#found.splice(MOST_SHOWN);
    this.#start = before.length - word.length;
    this.#end = before.length;
    this.#choose(0);
  }

  close() {
    this.#found = [];
    this.#choose(0);
  }

  /** Whether it took the key. With nothing on offer Tab moves on, so the box is no trap. */
  pressed({ key, shiftKey }) {
    if (this.#caretMoved()) this.close();
    const count = this.#found.length;
    if (!count) return false;
    if (key === "Tab" && !shiftKey) this.#accept(this.#chosen);
    else if (key === "ArrowDown") this.#choose((this.#chosen + 1) % count);
    else if (key === "ArrowUp") this.#choose((this.#chosen + count - 1) % count);
    else if (key === "Escape") this.close();
    else return false;
    return true;
  }

  #caretMoved() {
    return this.#box.selectionStart !== this.#end || this.#box.selectionEnd !== this.#end;
  }

  #accept(index) {
    this.#box.setRangeText(this.#found[index], this.#start, this.#end, "end");
    this.#box.dispatchEvent(new Event("input"));
    this.close();
  }

  #choose(chosen) {
    this.#chosen = chosen;
    const option = (name, index) => {
      const id = `option-${index}`;
      return element("li", { id, role: "option", "aria-selected": index === chosen }, name);
    };
    this.#list.replaceChildren(...this.#found.map(option));
    this.#list.hidden = !this.#found.length;
    if (this.#found.length) this.#box.setAttribute("aria-activedescendant", `option-${chosen}`);
    else this.#box.removeAttribute("aria-activedescendant");
  }
}
