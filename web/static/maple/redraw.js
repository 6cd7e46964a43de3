// Makes part of a page like a fresh copy, in place, so that focus, scrolling and a reader's place stay.

const ownText = (element) =>
  [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data.trim()).join("");

const kindOf = (element) => [element.tagName, element.id, element.name, element.type].join();

export function redraw(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  // Whether a <details> is open is the reader's choice.
  for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (ownText(old) !== ownText(fresh)) {
    old.replaceChildren(...fresh.childNodes);
    return;
  }
  const spare = grouped(old.children);
  const pairs = [...fresh.children].map((child) => [spare.get(kindOf(child))?.shift(), child]);
  for (const unwanted of [...spare.values()].flat()) unwanted.remove();
  pairs.forEach(([kept, child], place) => {
    if (kept) redraw(kept, child);
    if (old.children[place] !== (kept ?? child)) old.insertBefore(kept ?? child, old.children[place] ?? null);
  });
}

function grouped(elements) {
  const groups = new Map();
  for (const element of elements) groups.set(kindOf(element), [...(groups.get(kindOf(element)) ?? []), element]);
  return groups;
}
