// What one character has written: the drafts that are not yet sent, and the history.

import { forget, keysOf, store, stored } from "./storage.js";

const MOST_REMEMBERED = 100;
// With the commonest slips. A name and a password are short, and a pose may begin "Create a".
const HOLDS_A_LOGIN = /^\s*[@&+/]*(con*|con+ect|log[io]n|cr|cre|create)\s[^]{0,300}$/i;
const HOLDS_A_PASSWORD = /^\s*[@&+/]*(user)?(pas+w|(pas+|p[asword]{5,8})\s.*=)/i;

/** A draft never changes: an edit adds one and drops another. So no tab can overwrite another's. */
export class Drafts {
  #prefix;
  #inMemory = new Map();
  #latest = 0;
  history = [];

  /** With no name, as before a login, nothing is stored. */
  constructor(name) {
    this.name = name;
    this.#prefix = `unsent:${JSON.stringify(name)}:`;
    if (name) this.history = stored("sessionStorage", `history:${name}`) ?? [];
  }

  isSecret(text) {
    return !this.name || HOLDS_A_LOGIN.test(text) || HOLDS_A_PASSWORD.test(text);
  }

  /** Their texts, the newest first. */
  all() {
    const entries = [...this.#inMemory.values(), ...this.#stored().map(([, draft]) => draft)];
    return [...new Set(entries.sort((a, b) => b.at - a.at).map(({ text }) => text))];
  }

  add(text) {
    if (!text.trim()) return;
    this.drop(text);
    const at = (this.#latest = Math.max(Date.now(), this.#latest + 1));
    const key = `${this.#prefix}${Math.random().toString(36).slice(2)}`;
    const safe = !this.isSecret(text) && store("localStorage", key, { text, at });
    if (!safe) this.#inMemory.set(text, { text, at });
  }

  drop(text) {
    this.#inMemory.delete(text);
    for (const [key, draft] of this.#stored()) if (draft.text === text) forget("localStorage", key);
  }

  remember(text) {
    if (!text.trim() || this.isSecret(text) || text === this.history.at(-1)) return;
    this.history = [...this.history, text].slice(-MOST_REMEMBERED);
    store("sessionStorage", `history:${this.name}`, this.history);
  }

  /** Whether closing the page would lose one. */
  get atRisk() {
    return [...this.#inMemory.keys()].some((text) => !this.isSecret(text));
  }

  /** At a login: stores what was only in memory, and what release 0.1.0 kept. */
  open() {
    for (const text of [...this.#inMemory.keys()]) this.add(text);
    store("sessionStorage", `history:${this.name}`, this.history);
    const single = stored("localStorage", `draft:${this.name}`);
    forget("localStorage", `draft:${this.name}`);
    if (typeof single === "string") this.add(single);
  }

  /** At a logout. Whoever chose to leave has nothing left in the browser once this tab closes. */
  close(quitting) {
    for (const text of this.#inMemory.keys()) if (this.isSecret(text)) this.#inMemory.delete(text);
    for (const key of keysOf("sessionStorage", "history:")) forget("sessionStorage", key);
    if (!quitting) return;
    for (const [key, draft] of this.#stored()) {
      this.#inMemory.set(draft.text, draft);
      forget("localStorage", key);
    }
  }

  #stored() {
    return keysOf("localStorage", this.#prefix)
      .map((key) => [key, stored("localStorage", key)])
      .filter(([, draft]) => typeof draft?.text === "string");
  }
}
