// The pose box. Whatever leaves it unsent goes to the shelf above it, or to the history.

import { Completion } from "./completion.js";
import { Drafts } from "./drafts.js";
import { byId, config } from "./elements.js";
import { Shelf } from "./shelf.js";
import { forget, store, stored } from "./storage.js";

// How many characters one edit must remove for the text before it to be remembered, or shelved.
const MORE_THAN_A_WORD = 20;
const A_SENTENCE = 80;
const PLAINLY_PROSE = /^([^\s="]+\s+){4}[^="]+$/;
const touchOnly = matchMedia("(pointer: coarse)");

const asLine = (text) => text.trim().replaceAll("\n", "%r");

export class Composer {
  #box = byId("line");
  completion = new Completion(this.#box);
  #shelf = new Shelf({ take: (text) => this.#take(text), dismiss: (text) => this.#dismiss(text) });
  #drafts = new Drafts("");
  #everyones = new Map();
  #lastOwner;
  /** What the box held before the edit now being made. */
  #text = "";
  #allSelected = false;
  /** How far back in the history the box is. A recalled line is no draft until it is edited. */
  #back = 0;
  #setAside = "";

  /** `submit` gets a line and whether it must not be shown, and says whether it was sent. */
  constructor(submit) {
    const form = byId("composer");
    const box = this.#box;
    box.addEventListener("beforeinput", () => {
      this.#allSelected = box.selectionEnd - box.selectionStart === box.value.length;
    });
    box.addEventListener("input", () => this.#edited());
    box.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      // A phone has no Shift+Enter, so there Enter starts a line and the button sends.
      const sends = event.key === "Enter" && !event.shiftKey && !touchOnly.matches;
      if (sends) form.requestSubmit();
      if (sends || this.completion.pressed(event) || this.#arrowed(event)) event.preventDefault();
    });
    for (const [id, step] of [["earlier", 1], ["later", -1]]) {
      // The box keeps the focus, and so a phone keeps its keyboard.
      byId(id).addEventListener("mousedown", (event) => event.preventDefault());
      byId(id).addEventListener("click", () => this.#recall(step));
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(submit);
    });
    byId("scene").addEventListener("click", ({ target }) => {
      if (target.matches(".offer button")) this.#choose(target, submit);
    });
    addEventListener("resize", () => this.#draw());
    addEventListener("storage", () => this.#draw());
    // Another tab may have taken up the same draft, and changed it.
    addEventListener("pagehide", () => this.#keep());
    addEventListener("beforeunload", (event) => {
      if ([...this.#everyones.values()].some((drafts) => drafts.atRisk)) event.preventDefault();
    });
  }

  /** Drafts and history are each character's own, and nothing is stored before a login. */
  belongTo(name) {
    if (!name || name === this.#drafts.name) return;
    const begun = this.#back ? "" : this.#text;
    if (!this.#drafts.name) this.#drafts.drop(begun);
    if (!this.#everyones.has(name)) this.#everyones.set(name, new Drafts(name));
    this.#drafts = this.#lastOwner = this.#everyones.get(name);
    this.#drafts.open();
    // A reloaded tab leaves on the shelf what was there.
    const [newest = ""] = stored("sessionStorage", "box-empty") ? [] : this.#drafts.all();
    this.#write(begun || newest);
  }

  /** Shows the next person nothing. It all comes back if the same character does. */
  disown(quitting) {
    this.#keep();
    for (const drafts of this.#everyones.values()) drafts.close(quitting);
    this.#drafts = new Drafts("");
    this.completion.words = { commands: [], traits: [] };
    this.#write("");
    forget("sessionStorage", "box-empty");
  }

  /** Returns a line that was sent and not run: to the box if that is empty, or else to the shelf. */
  handBack(line) {
    const owner = this.#lastOwner ?? this.#drafts;
    const written = owner.history.findLast((text) => asLine(text) === line);
    const text = written ?? line.replaceAll("%r", "\n");
    if (owner.isSecret(text) && !PLAINLY_PROSE.test(text)) return;
    if (this.#box.value || owner !== this.#drafts) {
      owner.add(text);
      this.#draw();
    } else {
      this.#write(text);
      // So that the next command takes its place, and is not added to its end.
      this.#box.select();
    }
  }

  /** A line that was sent from elsewhere on the page can be recalled too. */
  remember(line) {
    const before = this.#drafts.history.at(-this.#back);
    this.#drafts.remember(line);
    if (this.#back && this.#drafts.history.at(-this.#back) !== before) this.#back += 1;
    this.#back = Math.min(this.#back, this.#drafts.history.length);
    this.#draw();
  }

  focus() {
    if (!touchOnly.matches) this.#box.focus();
  }

  #submit(submit) {
    const written = this.#box.value;
    const line = asLine(written);
    const excess = line.length - config.longestLine;
    if (excess > 0) {
      this.#box.setCustomValidity(`That is ${excess} characters too long.`);
      this.#box.reportValidity();
      return;
    }
    if (!line || !submit(line, this.#drafts.isSecret(written))) return;
    this.#drafts.remember(written.trim());
    this.#drafts.drop(written);
    this.#write("");
    this.#box.focus();
  }

  /** The game has its own copy of a line that it offers to send, so the one handed back can go. */
  #choose(button, submit) {
    if (!submit(button.value, false)) return;
    for (const choice of button.parentElement.children) choice.disabled = true;
    const isIt = (text) => asLine(text) === button.parentElement.dataset.line;
    for (const text of this.#drafts.all().filter(isIt)) this.#dismiss(text);
    if (isIt(this.#text)) this.#write("");
    this.focus();
  }

  #edited() {
    const [before, now] = [this.#text, this.#box.value];
    if (!this.#back) {
      const lost = this.#allSelected ? before.length : removed(before, now);
      if (lost < A_SENTENCE || this.#drafts.isSecret(before)) this.#drafts.drop(before);
      else this.#drafts.add(before);
      if (this.#allSelected || lost >= MORE_THAN_A_WORD) this.#drafts.remember(before);
    }
    this.#allSelected = false;
    this.#text = now;
    this.#back = 0;
    this.#keep();
    this.#draw();
    this.completion.offer();
  }

  // Within a pose the arrows move the caret. Only from its very start does Up recall.
  #arrowed({ key, shiftKey }) {
    const { value, selectionStart } = this.#box;
    const step = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (!step || shiftKey) return false;
    const edge = step > 0 ? 0 : value.length;
    const oneRow = !value.includes("\n") && value.length < 60;
    const browsing = this.#back > 0 && selectionStart === value.length;
    return (oneRow || browsing || selectionStart === edge) && this.#recall(step);
  }

  /** Whether there was anything there. Below the history is the shelf. */
  #recall(step) {
    const { history } = this.#drafts;
    const back = this.#back + step;
    if (back > history.length) return false;
    if (back < 0) {
      const [newest] = this.#text ? [] : this.#drafts.all();
      if (newest) this.#take(newest);
      return Boolean(newest);
    }
    if (!this.#back) this.#setAside = this.#text;
    this.#keep();
    this.#write(back ? history.at(-back) : this.#setAside, back);
    return true;
  }

  #take(text) {
    this.#keep();
    this.#write(text);
    this.#box.focus();
  }

  #dismiss(text) {
    const { history } = this.#drafts;
    this.#drafts.remember(text);
    this.#drafts.drop(text);
    if (this.#back && history !== this.#drafts.history) this.#back += 1;
    this.#back = Math.min(this.#back, this.#drafts.history.length);
    if (text === this.#setAside) this.#setAside = "";
    this.#draw();
    this.focus();
  }

  #write(text, back = 0) {
    this.#box.value = this.#text = text;
    this.#back = back;
    this.completion.close();
    this.#keep();
    this.#draw();
  }

  #keep() {
    if (!this.#back) this.#drafts.add(this.#text);
    if (this.#drafts.name) store("sessionStorage", "box-empty", !this.#back && !this.#text);
  }

  #draw() {
    const box = this.#box;
    box.setCustomValidity("");
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
    const others = this.#drafts.all().filter((text) => text !== this.#text);
    this.#shelf.show(others, (text) => this.#drafts.isSecret(text));
    byId("earlier").disabled = this.#back >= this.#drafts.history.length;
    byId("later").hidden = !this.#back;
    byId("left-behind").hidden = Boolean(this.#drafts.name) || !this.#lastOwner?.atRisk;
  }
}

/** How many characters an edit took out. */
function removed(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end;
}
