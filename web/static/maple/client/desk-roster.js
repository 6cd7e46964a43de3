// The desk's table of everyone in the scene, and which of them are ticked.

import { rearrange } from "./buttons.js";
import { byId, element, refill } from "./elements.js";
import { MARKS, span } from "./panel.js";

const USUAL_DIFFICULTY = 6;
const STEPS = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

const small = (text, attributes = {}) => text && element("small", attributes, text);
const detail = (text) => small(text, { class: "detail" });
const unseen = (text) => element("span", { class: "unseen" }, text);

export class Roster {
  #body = byId("desk-people").querySelector("tbody");
  #byInitiative = byId("desk-order").querySelector("input");
  #people = [];
  #rows = new Map();
  #groups = new Map();
  #slate;
  #changed;
  /** The one tick box that Tab stops at, and from which Shift and a click tick a run. */
  #current = "";

  constructor({ slate, changed }) {
    this.#slate = slate;
    this.#changed = changed;
    this.#byInitiative.addEventListener("change", changed);
    this.#body.addEventListener("keydown", (event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      const names = this.#names;
      const to = names.indexOf(event.target.value) + STEPS[event.key];
      this.#current = names[Math.max(0, Math.min(to, names.length - 1))];
      this.#rows.get(this.#current).box.focus();
      changed();
    });
    this.#body.addEventListener("click", ({ target, shiftKey }) => {
      const row = target.closest("tr");
      if (!row) return;
      const [names, name] = [this.#names, row.box.value];
      const ends = [name, shiftKey ? this.#current : name].map((one) => names.indexOf(one));
      this.#current = name;
      row.box.focus({ preventScroll: true });
      this.#tick(names.slice(Math.min(...ends), Math.max(...ends) + 1), !this.#isTicked(name));
    });
  }

  get ticked() {
    return this.#people.filter(({ name }) => this.#isTicked(name));
  }

  clear() {
    this.#people = [];
    this.#rows.clear();
    this.#groups.clear();
    for (const box of [this.#body, byId("desk-groups"), byId("desk-place")]) box.replaceChildren();
  }

  draw({ people, dice, effects, fight }, now) {
    const initiative = ({ fighting }) => (fighting?.initiative ? Number(fighting.initiative) : -1e3);
    const faster = (one, other) => initiative(other) - initiative(one);
    this.#people = this.#byInitiative.checked ? [...people].sort(faster) : people;
    const names = this.#names;
    // Whoever next bears the name of someone who has gone is not to start out ticked.
    this.#slate().ticked = this.#slate().ticked.filter((name) => names.includes(name));
    if (!names.includes(this.#current)) [this.#current] = names;
    byId("desk-order").hidden = !fight;
    refill(byId("desk-place"), effects.length > 0 && ["On this place: ", ...effects.map((one) => effect(one, now))]);
    const titles = ["Name", "Health", "Pools", ...dice, "Now"];
    refill(this.#body.previousElementSibling.firstChild, titles.map((title) => element("th", { scope: "col" }, title)));
    this.#rows = new Map(names.map((name) => [name, this.#rows.get(name) ?? newRow(name, dice)]));
    for (const person of this.#people) this.#fill(this.#rows.get(person.name), person, now);
    rearrange(this.#body, [...this.#rows.values()]);
    this.#drawGroups();
  }

  get #names() {
    return this.#people.map(({ name }) => name);
  }

  #isTicked(name) {
    return this.#slate().ticked.includes(name);
  }

  #tick(names, wanted) {
    const rest = this.#slate().ticked.filter((name) => !names.includes(name));
    this.#slate().ticked = wanted ? [...rest, ...names] : rest;
    this.#changed();
  }

  #fill(row, { name, among, health, notes, fighting, sheet }, now) {
    row.box.checked = this.#isTicked(name);
    row.box.tabIndex = name === this.#current ? 0 : -1;
    const [, wounds, pools, ...dice] = row.cells;
    const doing = dice.pop();
    refill(row.about, among.includes("you") ? `${name} (you)` : name, small(sheet?.what));
    refill(wounds, sheet && track(sheet.boxes), small(sheet?.penalty ? `${health} −${sheet.penalty}` : health));
    refill(pools, sheet?.pools.map(({ name, points, rating }) => element("span", {}, `${name} ${points}/${rating} `)));
    dice.forEach((cell, at) => refill(cell, sheet && keyPool(sheet.dice[at])));
    refill(
      doing,
      fighting && element("div", {}, unseen("Initiative "), element("b", {}, fighting.initiative), " ", fighting.declared),
      [...notes, fighting?.effects].filter(Boolean).map((note) => element("span", { class: "mark" }, note)),
      sheet?.effects.map((one) => effect(one, now)),
    );
  }

  #drawGroups() {
    const named = (test) => this.#people.filter(test).map(({ name }) => name);
    const gangs = [...new Set(this.#people.map(({ gang }) => gang))].filter(Boolean).sort();
    const groups = [
      ["Your NPCs", named(({ among }) => among.includes("yours"))],
      ["Others", named(({ among }) => !among.includes("yours") && !among.includes("you"))],
      ...gangs.map((name) => [`${name}*`, named(({ gang }) => gang === name)]),
    ].filter(([, names]) => names.length > 0);
    const buttons = groups.map(([label, names]) => {
      const all = names.every((name) => this.#isTicked(name));
      return Object.assign(this.#groupButton(label), { names, wanted: !all, ariaPressed: String(all) });
    });
    const none = Object.assign(this.#groupButton(""), { names: this.#names, wanted: false });
    refill(none, `Untick ${this.ticked.length || "all"}`);
    rearrange(byId("desk-groups"), [none, ...buttons]);
  }

  #groupButton(label) {
    if (!this.#groups.has(label)) {
      const button = element("button", { value: label }, label);
      button.addEventListener("click", () => this.#tick(button.names, button.wanted));
      this.#groups.set(label, button);
    }
    return this.#groups.get(label);
  }
}

function newRow(name, dice) {
  const box = element("input", { type: "checkbox", value: name, "aria-label": name });
  const about = element("div");
  const row = element(
    "tr",
    {},
    element("th", { scope: "row" }, element("div", {}, box, about)),
    element("td", { class: "wounds" }),
    element("td", { class: "pools" }),
    dice.map((title) => element("td", { class: "key-pool", "data-title": title })),
    element("td", { class: "now" }),
  );
  return Object.assign(row, { box, about });
}

function track(boxes) {
  const harms = [...new Set(boxes)].filter(Boolean);
  const counts = harms.map((harm) => `${boxes.filter((one) => one === harm).length} ${harm}, `);
  const marks = boxes.map((harm) => element("span", { class: `box ${harm}` }, MARKS[harm]));
  return [element("div", { class: "track", "aria-hidden": true }, marks), unseen(counts.join(""))];
}

const keyPool = ({ dice, difficulty, rolled }) => [
  element("b", { title: rolled }, dice),
  small(difficulty !== USUAL_DIFFICULTY && ` vs ${difficulty}`),
  detail(rolled),
];

function effect({ source, effect, lasts, until }, now) {
  const left = until ? span(until - now) : lasts;
  const brief = (until || /^\d+ turns?$/.test(lasts)) && `, ${left}`;
  return element("span", { class: "mark", title: effect }, source, brief, detail(brief ? effect : `${effect} (${left})`));
}
