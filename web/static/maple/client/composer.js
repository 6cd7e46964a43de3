// The pose box, with its history and a draft that outlasts the page.

import { Completion } from "./completion.js";
import { byId, config } from "./elements.js";

const MOST_REMEMBERED = 100;
const HOLDS_A_PASSWORD = /^\s*[@&+/]*((conn?|co|connect|cr|cre|create)\s|(user)?pas+(w|\s.*=))/i;
const touchOnly = matchMedia("(pointer: coarse)");

export class Composer {
  #box = byId("line");
  completion = new Completion(this.#box);
  #owner = "";
  #drafts = new Set();
  #history = [];
  #back = 0;
  #setAside = "";

  /** `submit` gets a line and whether it must not be shown, and says whether it was sent. */
  constructor(submit) {
    const form = byId("composer");
    this.#box.addEventListener("input", () => {
      this.#back = 0;
      this.#changed();
      this.completion.offer();
    });
    this.#box.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      // A phone has no Shift+Enter, so there Enter starts a line and the button sends.
      const sends = event.key === "Enter" && !event.shiftKey && !touchOnly.matches;
      if (sends) form.requestSubmit();
      if (sends || this.completion.pressed(event) || this.#recalled(event)) event.preventDefault();
    });
    addEventListener("resize", () => this.#fit());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(submit);
    });
  }

  /** Drafts and history are each character's own, and nothing is kept before a login. */
  belongTo(name) {
    if (!name || name === this.#owner) return;
    this.#owner = name;
    this.#drafts.add(`draft:${name}`);
    this.#history = stored("sessionStorage", `history:${name}`) ?? [];
    this.#put(this.#box.value || (stored("localStorage", `draft:${name}`) ?? ""));
  }

  /** Leaves nothing for the next person. The stored draft goes too if its writer chose to leave. */
  disown(quitting) {
    this.#owner = this.#setAside = "";
    this.#history = [];
    this.#back = 0;
    this.completion.words = { commands: [], traits: [] };
    this.#put("");
    forget("sessionStorage", (key) => key.startsWith("history:"));
    if (quitting) forget("localStorage", (key) => this.#drafts.has(key));
    this.#drafts.clear();
  }

  focus() {
    if (!touchOnly.matches) this.#box.focus();
  }

  #submit(submit) {
    const text = this.#box.value.trim();
    const line = text.replaceAll("\n", "%r");
    const excess = line.length - config.longestLine;
    if (excess > 0) {
      // The game would refuse it, and the pose would be gone from the box.
      this.#box.setCustomValidity(`That is ${excess} characters too long.`);
      this.#box.reportValidity();
      return;
    }
    const secret = this.#isSecret(text);
    if (!text || !submit(line, secret)) return;
    if (!secret && text !== this.#history.at(-1)) {
      this.#history = [...this.#history, text].slice(-MOST_REMEMBERED);
      store("sessionStorage", `history:${this.#owner}`, this.#history);
    }
    this.#back = 0;
    this.#put("");
    this.#box.focus();
  }

  #isSecret(text) {
    return !this.#owner || HOLDS_A_PASSWORD.test(text);
  }

  // Within a pose the arrows move the caret. Only from its very start does Up recall.
  #recalled({ key, shiftKey }) {
    const { value, selectionStart } = this.#box;
    const step = { ArrowUp: 1, ArrowDown: -1 }[key];
    const back = this.#back + step;
    if (!step || shiftKey || back < 0 || back > this.#history.length) return false;
    const edge = step > 0 ? 0 : value.length;
    const oneRow = !value.includes("\n") && value.length < 60;
    const browsing = this.#back > 0 && selectionStart === value.length;
    if (!(oneRow || browsing || selectionStart === edge)) return false;
    if (!this.#back) this.#setAside = value;
    this.#back = back;
    this.#put(back ? this.#history.at(-back) : this.#setAside);
    return true;
  }

  #put(text) {
    this.#box.value = text;
    this.completion.close();
    this.#changed();
  }

  #fit() {
    const box = this.#box;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }

  #changed() {
    const box = this.#box;
    box.setCustomValidity("");
    this.#fit();
    if (this.#owner && !this.#back) {
      store("localStorage", `draft:${this.#owner}`, this.#isSecret(box.value) ? "" : box.value);
    }
  }
}

// A browser may forbid storage, or have none left. The box works without it.
function stored(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

function forget(area, matches) {
  try {
    for (const key of Object.keys(window[area]).filter(matches)) window[area].removeItem(key);
  } catch {
    // Then nothing was kept.
  }
}

function store(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
