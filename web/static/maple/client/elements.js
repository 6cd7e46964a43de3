// Making elements. Strings become text nodes, so nothing from the game is ever parsed as markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

/** Left alone if it is the same, so that a screen reader keeps its place and a list stays open. */
export function refill(parent, ...children) {
  const drawn = element("div", {}, ...children);
  if (drawn.innerHTML !== parent.innerHTML) parent.replaceChildren(...drawn.childNodes);
}

export const byId = (id) => document.getElementById(id);

export const config = JSON.parse(byId("config").textContent);
