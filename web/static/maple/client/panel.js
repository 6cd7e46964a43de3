// The side panel, drawn from the Maple.* messages that docs/web.md describes.

import { byId, element } from "./elements.js";

const MARKS = { bashing: "/", lethal: "✕", aggravated: "✱" };
const MOST_PIPS = 20;
const TICKING = ["character", "effects", "timers", "tactic"];
const DATE = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: "UTC",
});

const heading = (text) => element("h2", {}, text);
const small = (...lines) => lines.filter(Boolean).map((line) => element("small", {}, line));
const list = (items) => element("ul", {}, items.map((item) => element("li", {}, item)));
const pair = (left, right) =>
  element("div", { class: "pair" }, element("span", {}, left), " ", element("span", {}, right));

const DRAW = {
  character: ({ name }, now) => [heading(name), now && small(DATE.format(now * 1000))],

  sheet: ({ creature, form, choices, sections, lacks }) => [
    heading(`${creature[0].toUpperCase()}${creature.slice(1)}${form && `, ${form} form`}`),
    list([
      ...choices.map(({ name, value }) => pair(name, value)),
      ...sections.map(({ name, value }) => [name, ...small(value)]),
    ]),
    small(lacks.length > 0 && `Still lacks ${lacks.join(", ")}.`),
  ],

  health: ({ boxes, summary }) => [
    heading("Health"),
    element(
      "div",
      { class: "track", "aria-hidden": true },
      boxes.map(({ level, damage }) =>
        element("span", { class: `box ${damage}`, title: level }, MARKS[damage]),
      ),
    ),
    element("p", {}, summary[0].toUpperCase() + summary.slice(1).split(" (")[0]),
    small(/\((.*)\)/.exec(summary)?.[1]),
  ],

  pools: ({ pools }) =>
    pools.flatMap(({ name, points, rating }) => [
      heading(`${name} ${points}/${rating}`),
      element(
        "div",
        { class: "pips", "aria-hidden": true },
        Array.from({ length: rating > MOST_PIPS ? 0 : rating }, (_, index) =>
          element("span", { class: index < points ? "pip full" : "pip" }),
        ),
      ),
    ]),

  conditions: ({ conditions, powers }) => [
    conditions.length > 0 && heading("Conditions"),
    conditions.map(({ name, effect, ends }) =>
      element("details", {}, element("summary", {}, name), small(effect, `Ends: ${ends}`)),
    ),
    powers.length > 0 && [
      heading("Powers"),
      list(
        powers.map(({ name, effect, turns }) =>
          pair(name, [effect, turns && counted(turns, "turn")].filter(Boolean).join(", ")),
        ),
      ),
    ],
  ],

  effects: ({ effects }, now) =>
    effects.length > 0 && [
      heading("Effects"),
      list(
        effects.map(({ source, effect, lasts, until, here }) => [
          pair(here ? `${source} (here)` : source, lasts || span(until - now)),
          ...small(effect),
        ]),
      ),
    ],

  combat: ({ open, title, fighters }) =>
    open && [heading(title), element("ol", {}, fighters.map(fighterRow))],

  tactic: ({ open, title, actors, obstacles, completes_at }, now) =>
    open && [
      heading(title),
      list(actors.map(({ actor, role, choices }) => [pair(actor, role), ...small(choices)])),
      small(...obstacles, completes_at && `The dice are thrown in ${span(completes_at - now)}.`),
    ],

  timers: ({ timers }, now) =>
    timers.length > 0 && [
      heading("Timers"),
      list(timers.map(({ what, at }) => pair(what, span(at - now)))),
    ],

  money: ({ balance }) => [heading("Money"), element("b", {}, balance)],
};

export class Panel {
  #parts = {};

  /** `type` gets the command of a pressed button. */
  constructor(type) {
    const toggle = byId("toggle");
    toggle.addEventListener("click", () => {
      toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
    });
    byId("prompts").addEventListener("click", ({ target }) => target.value && type(target.value));
    setInterval(() => this.#draw(...TICKING), 5000);
  }

  update(name, data) {
    if (name === "character" && !data.name) {
      this.#parts = {};
      for (const section of byId("panel").children) section.replaceChildren();
    }
    this.#parts[name] = data;
    this.#draw(...(name === "clock" ? TICKING : [name]));
    if (["character", "combat", "tactic"].includes(name)) this.#drawPrompts();
    const { character, health, pools } = this.#parts;
    byId("panel").hidden = byId("toggle").hidden = !character?.name;
    if (!character?.name) byId("toggle").ariaExpanded = "false";
    byId("place").textContent = character?.place ?? "";
    const will = pools?.pools.find((pool) => pool.name === "Willpower");
    const gist = [health?.state, will && `Willpower ${will.points}/${will.rating}`];
    byId("toggle").textContent = `Status: ${gist.filter(Boolean).join(", ")}`;
  }

  #draw(...names) {
    const { anchor, anchored_at, ratio } = this.#parts.clock ?? {};
    const now = anchor + (Date.now() / 1000 - anchored_at) * ratio;
    for (const name of names.filter((name) => DRAW[name] && this.#parts[name])) {
      const drawn = element("div", {}, [DRAW[name](this.#parts[name], now)].flat(2));
      // Left alone if it is the same, so that a screen reader keeps its place.
      if (drawn.innerHTML !== byId(name).innerHTML) byId(name).replaceChildren(...drawn.childNodes);
    }
  }

  #drawPrompts() {
    const prompts = byId("prompts");
    const { tactic, combat } = this.#parts;
    const buttons = [tactic, combat]
      .flatMap((part) => part?.actions ?? [])
      .map(({ label, command }) => element("button", { value: command, title: command }, label));
    const focused = prompts.contains(document.activeElement) && document.activeElement.value;
    prompts.replaceChildren(...buttons);
    if (focused) buttons.find((button) => button.value === focused)?.focus();
  }
}

function fighterRow({ fighter, initiative, health, declared, effects, you }) {
  const about = element("div", {}, pair(fighter, health), small(declared, effects));
  const style = { class: you ? "fighter you" : "fighter" };
  return element("li", style, element("b", {}, initiative), about);
}

const counted = (number, unit) => `${number} ${unit}${number === 1 ? "" : "s"}`;

/** The two largest units, rounded up so that nothing running reads as over. */
function span(seconds) {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  const hours = Math.floor(minutes / 60);
  const units = { day: Math.floor(hours / 24), hour: hours % 24, minute: minutes % 60 };
  const said = Object.entries(units).filter(([, number]) => number);
  return said.slice(0, 2).map(([unit, number]) => counted(number, unit)).join(" ");
}
