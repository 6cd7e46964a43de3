// The desk of a storyteller or a scene's runner, drawn from Maple.Desk, Maple.Tools and Maple.Undo.

import { Roster } from "./desk-roster.js";
import { Tools } from "./desk-tools.js";
import { byId, refill } from "./elements.js";
import { forget, store, stored } from "./storage.js";

const blankSlate = () => ({ open: false, tool: "", ticked: [], values: {} });

export class Desk {
  #section = byId("desk");
  #toggle = byId("desk-toggle");
  #owner = "";
  #parts = {};
  /** What is open, ticked and half typed. It outlasts every redrawing, and a reload. */
  #slate = blankSlate();
  #buttons;
  #now;
  #roster;
  #tools;

  /** `now` gives the IC moment. */
  constructor(buttons, now) {
    this.#buttons = buttons;
    this.#now = now;
    const shared = { slate: () => this.#slate, changed: () => this.#changed() };
    this.#roster = new Roster(shared);
    this.#tools = new Tools({ ...shared, buttons, ticked: () => this.#roster.ticked });
    this.#toggle.addEventListener("click", () => {
      this.#slate.open = !this.#slate.open;
      byId("toggle").ariaExpanded = "false";
      this.#changed();
      if (this.#slate.open) this.#section.focus();
    });
    // On a phone there is room for one or the other.
    byId("toggle").addEventListener("click", () => {
      this.#slate.open = false;
      this.#changed();
    });
    setInterval(() => this.#draw(), 5000);
  }

  belongTo(name) {
    if (name === this.#owner) return;
    this.#owner = name;
    this.#slate = (name && stored("sessionStorage", `desk:${name}`)) || blankSlate();
    // The next character is sent only the parts that differ.
    if (!name) this.#parts = {};
    this.#tools.clear();
    this.#draw();
  }

  /** Shows the next person nothing. */
  disown(quitting) {
    if (quitting) forget("sessionStorage", `desk:${this.#owner}`);
    this.belongTo("");
  }

  update(name, data) {
    this.#parts[name] = data;
    this.#draw();
  }

  #changed() {
    byId("desk-problem").replaceChildren();
    this.#draw();
    if (this.#owner) store("sessionStorage", `desk:${this.#owner}`, this.#slate);
  }

  #draw() {
    const { desk, tools, undo } = this.#parts;
    const focused = this.#section.contains(document.activeElement);
    const shown = Boolean(desk?.open && this.#slate.open);
    this.#toggle.hidden = !desk?.open;
    this.#toggle.ariaExpanded = String(shown);
    this.#section.hidden = !shown;
    refill(byId("desk-title"), shown && (desk.fight || "At a glance"));
    if (shown) this.#roster.draw(desk, this.#now());
    else this.#roster.clear();
    this.#tools.draw((shown && tools?.tools) || []);
    this.#buttons.draw(byId("desk-fight"), shown ? [desk] : []);
    this.#buttons.draw(byId("desk-undo"), shown ? [undo] : []);
    refill(byId("desk-last"), shown && undo?.open && lastEntry(undo));
    if (focused && !shown) byId("scene").focus();
    else if (focused && document.activeElement === document.body) this.#section.focus();
  }
}

function lastEntry({ entry, what, actions }) {
  if (!entry) return "Nothing here to undo.";
  return `Entry ${entry}${actions.length > 0 ? "" : " cannot be undone"}. ${what}`;
}
