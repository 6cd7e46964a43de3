// The game's buttons. Each carries the stamp of what it was drawn for, which the game checks.

import { byId, element } from "./elements.js";

// Longer than a double click, and than it takes to see that a button is no longer the same.
export const SETTLES_IN = 600;
const PICKERS = { targets: "Target", places: "Called shot" };

export class Buttons {
  #pressedAt = -Infinity;
  #asked = null;
  #dialog = byId("asking");

  /** `press` gets an action and its button, and `choose` a target and a place. */
  constructor({ press, choose }) {
    this.press = press;
    this.choose = choose;
    // The second half of a double click, whatever has come under the pointer since the first.
    const swallow = (event) => {
      if (event.detail < 2 || performance.now() - this.#pressedAt > 2 * SETTLES_IN) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const name of ["mousedown", "click"]) document.addEventListener(name, swallow, true);
    byId("go-back").addEventListener("click", (event) => isLive(event) && this.#dialog.close());
    byId("go-on").addEventListener("click", (event) => {
      if (!isLive(event)) return;
      this.#dialog.close();
      this.#send(this.#asked);
    });
  }

  /** A button that stays as it was, where it was, can be pressed throughout. */
  draw(box, parts) {
    const old = new Map([...box.children].map((child) => [child.key, child]));
    const made = (key, make) => old.get(key) ?? Object.assign(make(), { key });
    const actions = parts.flatMap((part) => part?.actions ?? []);
    const pickers = Object.keys(PICKERS).flatMap((name) => {
      const picker = parts.find((part) => part?.[name]?.options.length)?.[name];
      if (!picker) return [];
      const select = made(name + JSON.stringify(picker), () => this.#picker(box, name, picker));
      // A choice can be lost with the link, and the buttons follow the game's.
      if (select.value !== picker.chosen) select.value = picker.chosen;
      return select;
    });
    const buttons = actions.map((action) => made(JSON.stringify(action), () => this.#button(action)));
    const group = (name) => [...pickers, ...buttons].filter((one) => one.classList.contains(name));
    const [main, defenses, more] = ["main", "defense", "more"].map(group);
    const children = [
      ...main,
      defenses.length > 0 && made("break", () => element("span", { class: "break" })),
      ...defenses,
      more.length > 0 && made("more", () => moreToggle(box)),
      more.length > 0 && made("last break", () => element("span", { class: "break more" })),
      ...more,
    ].filter(Boolean);
    if (children.length !== old.size || children.some((child, at) => child !== box.children[at])) {
      holdWhatMoves(() => rearrange(box, children));
    }
    if (this.#dialog.open && !this.#asked.isConnected) this.#dialog.close();
  }

  #button(action) {
    const { label, command, group, question } = action;
    const button = element("button", { value: command, title: command, class: `action ${group}` }, label);
    if (question) button.ariaHasPopup = "dialog";
    button.addEventListener("click", (event) => isLive(event) && this.activate(button));
    return Object.assign(button, { action });
  }

  /** Sends a button's `action`, after any question that it has. */
  activate(button) {
    if (button.action.question) this.#ask(button);
    else this.#send(button);
  }

  #ask(button) {
    this.#asked = button;
    this.#pressedAt = performance.now();
    byId("question").textContent = button.action.question;
    byId("go-on").textContent = `Yes, ${button.action.label.replace(/^./, (one) => one.toLowerCase())}`;
    for (const id of ["go-on", "go-back"]) hold(byId(id));
    this.#dialog.showModal();
  }

  #send(button) {
    this.#pressedAt = performance.now();
    document.querySelectorAll(".action").forEach(hold);
    for (const toggle of document.querySelectorAll(".buttons .toggle")) toggle.ariaExpanded = "false";
    this.press(button.action, button);
  }

  #picker(box, name, { options, none, group }) {
    const choices = options.map((option) => element("option", { value: option }, option));
    if (none) choices.unshift(element("option", { value: "" }, none));
    const select = element("select", { name, class: group, "aria-label": PICKERS[name] }, choices);
    select.addEventListener("change", () => {
      const value = (picker) => box.querySelector(`[name=${picker}]`)?.value ?? "";
      this.choose({ target: value("targets"), place: value("places") });
    });
    return select;
  }
}

export const isLive = ({ currentTarget }) => currentTarget.ariaDisabled !== "true";

// Not `disabled`, which would drop the focus.
export function hold(button) {
  button.ariaDisabled = "true";
  clearTimeout(button.settling);
  button.settling = setTimeout(() => (button.ariaDisabled = null), SETTLES_IN);
}

function holdWhatMoves(change) {
  const all = () => [...document.querySelectorAll(".action")];
  const placeOf = (button) => JSON.stringify(button.getBoundingClientRect());
  const before = new Map(all().map((button) => [button, placeOf(button)]));
  change();
  all().filter((button) => before.get(button) !== placeOf(button)).forEach(hold);
}

/** What stays is never taken out, so it keeps the focus, and a list stays open. */
export function rearrange(box, children) {
  const focused = box.contains(document.activeElement) && document.activeElement;
  for (const child of [...box.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => child === box.children[at] || box.insertBefore(child, box.children[at] ?? null));
  const twin = (child) => (focused.name ? child.name === focused.name : child.value === focused.value);
  const namesake = (child) => child.textContent === focused.textContent;
  if (focused) (focused.isConnected ? focused : (children.find(twin) ?? children.find(namesake)))?.focus();
}

function moreToggle(box) {
  const toggle = element("button", { class: "toggle", value: "more", "aria-expanded": false }, "More");
  toggle.addEventListener("click", () => {
    holdWhatMoves(() => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));
    box.scrollTop = 0;
  });
  return toggle;
}
