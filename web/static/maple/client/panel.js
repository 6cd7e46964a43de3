// The side panel, drawn from the Maple.* messages that docs/web.md describes.

import { byId, element, refill } from "./elements.js";

export const MARKS = { bashing: "/", lethal: "✕", aggravated: "✱" };
const MOST_PIPS = 20;
const TICKING = ["character", "effects", "timers", "tactic", "research"];
// Each box of buttons, and the parts whose actions it holds.
const BOXES = {
  prompts: ["tactic", "ambush", "combat"],
  "research-buttons": ["research"],
  "powers-buttons": ["powers"],
};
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

  combat: ({ open, title, fighters, waiting }) =>
    open
      ? [heading(title), element("ol", {}, fighters.map(fighterRow))]
      : waiting && [heading("Ready to fight"), list(waiting)],

  ambush: ({ hidden_as, target, turns_left, aimed, free_turns }) => {
    const lines = [
      hidden_as && pair("Hidden as", hidden_as),
      target && pair("Lying in wait for", target),
      target && pair("Turns left to aim", String(turns_left)),
      aimed && pair("Aimed for", counted(aimed, "turn")),
      free_turns && pair("Free turns", String(free_turns)),
    ].filter(Boolean);
    return lines.length > 0 && [heading("Ambush"), list(lines)];
  },

  research: ({ subjects, next_at }, now) =>
    (subjects.length > 0 || next_at) && [
      heading("Research"),
      list(
        subjects.map(({ name, banes, successes }) => [
          pair(name, successes ? `${successes} ${successes === 1 ? "success" : "successes"}` : ""),
          ...small(banes.length > 0 ? `Banes: ${banes.join(", ")}` : "No bane known"),
        ]),
      ),
      small(next_at && `Your next roll comes in ${span(next_at - now)}.`),
    ],

  powers: ({ powers }) =>
    powers.length > 0 && [heading("Powers known"), list(powers.map(({ name, cost }) => pair(name, cost)))],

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
  #clockCame = 0;
  #buttons;

  /** `buttons` draws each part's actions. */
  constructor(buttons) {
    this.#buttons = buttons;
    const toggle = byId("toggle");
    toggle.addEventListener("click", () => {
      toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
    });
    setInterval(() => this.#draw(...TICKING), 5000);
  }

  update(name, data) {
    if (name === "character" && !data.name) {
      this.#parts = {};
      for (const section of byId("panel").children) section.replaceChildren();
    }
    this.#parts[name] = data;
    if (name === "clock") this.#clockCame = performance.now();
    this.#draw(...(name === "clock" ? TICKING : [name]));
    for (const [id, names] of Object.entries(BOXES)) {
      this.#buttons.draw(byId(id), names.map((one) => this.#parts[one]));
    }
    const { character, health, pools } = this.#parts;
    byId("panel").hidden = byId("toggle").hidden = !character?.name;
    if (!character?.name) this.putAway();
    byId("place").textContent = character?.place ?? "";
    const will = pools?.pools.find((pool) => pool.name === "Willpower");
    const gist = [health?.state, will && `Willpower ${will.points}/${will.rating}`];
    byId("toggle").textContent = `Status: ${gist.filter(Boolean).join(", ")}`;
  }

  /** On a phone it covers the scene. */
  putAway() {
    byId("toggle").ariaExpanded = "false";
  }

  /** The IC moment. */
  get now() {
    const { anchor, anchored_at, ratio, sent_at } = this.#parts.clock ?? {};
    // The device says only how long it has been, since its own clock may be wrong.
    const real = sent_at + (performance.now() - this.#clockCame) / 1000;
    return anchor + (real - anchored_at) * ratio;
  }

  #draw(...names) {
    const { now } = this;
    for (const name of names.filter((name) => DRAW[name] && this.#parts[name])) {
      refill(byId(name), [DRAW[name](this.#parts[name], now)].flat(2));
    }
  }
}

function fighterRow({ fighter, initiative, health, declared, effects, you, side, range, free_turns }) {
  const standing = [side, range, free_turns && counted(free_turns, "free turn"), effects];
  const notes = small(declared, standing.filter(Boolean).join(", "));
  const about = element("div", {}, pair(fighter, health), notes);
  const style = { class: you ? "fighter you" : "fighter" };
  return element("li", style, element("b", {}, initiative), about);
}

const counted = (number, unit) => `${number} ${unit}${number === 1 ? "" : "s"}`;

/** The two largest units, rounded up so that nothing running reads as over. */
export function span(seconds) {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  const hours = Math.floor(minutes / 60);
  const units = { day: Math.floor(hours / 24), hour: hours % 24, minute: minutes % 60 };
  const said = Object.entries(units).filter(([, number]) => number);
  return said.slice(0, 2).map(([unit, number]) => counted(number, unit)).join(" ");
}
