// The desk's forms. A box is made once and then only moved, so that no redrawing disturbs it.

import { SETTLES_IN, hold, isLive, rearrange } from "./buttons.js";
import { filled } from "./desk-filling.js";
import { byId, config, element, refill } from "./elements.js";

const touchOnly = matchMedia("(pointer: coarse)");

export class Tools {
  #form = byId("desk-form");
  #made = new Map();
  #fields = new Map();
  #deeds = [];
  /** The deed under the pointer, whose command is the one to show. */
  #pointedAt = null;
  #sentAt = -Infinity;

  constructor({ slate, changed, buttons, ticked }) {
    Object.assign(this, { slate, changed, buttons, ticked });
    this.#form.addEventListener("input", ({ target }) => {
      this.slate().values[target.name] = target.value;
      changed();
    });
    this.#form.addEventListener("keydown", (event) => {
      const { key, target, shiftKey, isComposing, repeat } = event;
      if (key !== "Enter" || isComposing || !target.matches("input, textarea")) return;
      if (target.matches("textarea") && (shiftKey || touchOnly.matches)) return;
      event.preventDefault();
      // Enter is not aimed as a click is, so it need not wait for a button that has moved.
      if (!repeat && performance.now() - this.#sentAt > SETTLES_IN) this.#attempt(this.#deedFor(target));
    });
    this.#form.addEventListener("focusin", () => this.#preview());
    for (const name of ["pointerover", "pointerleave"]) {
      this.#form.addEventListener(name, ({ target }) => {
        this.#pointedAt = target;
        this.#preview();
      });
    }
  }

  clear() {
    this.#made.clear();
    byId("desk-problem").replaceChildren();
  }

  draw(tools) {
    const open = tools.find(({ name }) => name === this.slate().tool);
    const tabs = tools.map(({ name }) => this.#once(`tool ${name}`, () => this.#tab(name)));
    for (const tab of tabs) tab.ariaExpanded = String(tab.value === open?.name);
    rearrange(byId("desk-tools"), tabs);
    this.#form.hidden = !open;
    this.#form.ariaLabel = open?.name ?? null;
    const labels = (open?.blanks ?? []).map((blank) => this.#blank(blank));
    this.#fields = new Map(labels.map(({ field }) => [field.name, field]));
    this.#deeds = (open?.deeds ?? []).map((deed) => this.#once(JSON.stringify(deed), () => this.#deed(deed)));
    // The game has changed what is under the pointer, and the reader has not seen it yet.
    const shown = [...byId("desk-deeds").children];
    if (open?.name === this.#form.dataset.tool && shown[0] !== this.#deeds[0]) this.#deeds.forEach(hold);
    this.#form.dataset.tool = open?.name ?? "";
    rearrange(byId("desk-blanks"), labels);
    rearrange(byId("desk-deeds"), this.#deeds);
    this.#preview();
  }

  #once(key, make) {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key);
  }

  #tab(name) {
    const tab = element("button", { value: name, "aria-controls": "desk-form" }, name);
    tab.addEventListener("click", () => {
      this.slate().tool = this.slate().tool === name ? "" : name;
      this.changed();
      if (!touchOnly.matches) [...this.#fields.values()][0]?.focus();
    });
    return tab;
  }

  #blank(blank) {
    const label = this.#once(`blank ${blank.name}`, () => newBlank(blank));
    const { field, list } = label;
    const wanted = this.slate().values[blank.name];
    const options = [...blank.options];
    // A choice that is no longer on offer is not swapped for another, which might be meant less.
    const gone = field === list && wanted !== undefined && !options.some(([value]) => value === wanted);
    if (gone) options.push(["", "Choose again"]);
    if (list) refill(list, options.map(([value, words]) => element("option", { value }, words)));
    if (gone) field.selectedIndex = options.length - 1;
    else if (wanted !== undefined && field.value !== wanted) field.value = wanted;
    return label;
  }

  #deed({ label, command: template, question }) {
    const button = element("button", { class: "action", value: template }, label);
    if (question) button.ariaHasPopup = "dialog";
    button.addEventListener("click", (event) => isLive(event) && this.#attempt(button));
    return Object.assign(button, { action: { label, question } });
  }

  #attempt(deed) {
    const { command, uses, lacks, problem } = this.#filled(deed);
    const excess = command.length - config.longestLine;
    const obstacle = problem ?? (excess > 0 && `That is ${excess} characters too long.`);
    byId("desk-problem").textContent = obstacle || "";
    lacks?.focus();
    if (obstacle) return;
    const prose = [...uses].find((field) => field.matches("textarea"));
    const onSent = () => {
      this.#sentAt = performance.now();
      if (prose) this.slate().values[prose.name] = "";
      this.changed();
    };
    Object.assign(deed.action, { command, talk: Boolean(prose), onSent });
    this.buttons.activate(deed);
  }

  #filled(deed) {
    return filled(deed.value, this.#fields, this.ticked());
  }

  /** What Enter does there. */
  #deedFor(field) {
    return this.#deeds.find((deed) => this.#filled(deed).uses.has(field)) ?? this.#deeds[0];
  }

  #preview() {
    const { activeElement } = document;
    const usual = this.#deedFor(activeElement);
    const shown = [this.#pointedAt, activeElement].find((one) => this.#deeds.includes(one)) ?? usual;
    for (const deed of this.#deeds) deed.classList.toggle("primary", deed === usual);
    refill(byId("desk-command"), shown && ["Sends ", element("code", {}, this.#filled(shown).command)]);
  }
}

function newBlank({ name, label, kind, hint }) {
  const common = { name, title: label, id: `blank-${name}` };
  const typed = { ...common, placeholder: hint, autocomplete: "off" };
  const suggested = kind === "text" && element("datalist", { id: `suggested-${name}` });
  const field = {
    choice: () => element("select", common),
    prose: () => element("textarea", { ...typed, rows: 2 }),
    number: () => element("input", { ...typed, inputmode: "numeric" }),
    text: () => element("input", { ...typed, list: suggested.id, autocapitalize: "off" }),
  }[kind]();
  const made = element("div", { class: kind }, element("label", { for: field.id }, label), field, suggested);
  return Object.assign(made, { field, list: kind === "choice" ? field : suggested });
}
