// The editor of the house rules works without this. It adds going to a line, and a guard on leaving.

const form = document.getElementById("editor");
const draft = form.elements.draft;
let sending = false;

function goToLine(number) {
  const lines = draft.value.split("\n");
  const above = lines.slice(0, number - 1).map((line) => `${line}\n`).join("");
  // Lines wrap, so only a copy of those above can say how far down this one is.
  const copy = Object.assign(draft.cloneNode(), { value: above, rows: 1 });
  copy.style.cssText = "height: 0; overflow-y: scroll";
  draft.after(copy);
  const depth = copy.scrollHeight;
  copy.remove();
  draft.focus();
  // A caret and no selection, which the next key would replace.
  draft.setSelectionRange(above.length, above.length);
  draft.scrollTop = depth - draft.clientHeight / 3;
  draft.scrollIntoView();
}

for (const link of document.querySelectorAll("[data-line]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goToLine(Number(link.dataset.line));
  });
}

form.addEventListener("submit", () => (sending = true));
draft.addEventListener("input", () => (sending = false));
addEventListener("beforeunload", (event) => {
  const unsaved = "unsaved" in form.dataset || draft.value !== draft.defaultValue;
  if (unsaved && !sending) event.preventDefault();
});
