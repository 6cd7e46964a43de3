// Saves the character builder's form as it is filled in, and shows the game's answer in place.
// It knows no rule. Without it the same form works by its Save button.

import { forget, store, stored } from "./client/storage.js";
import { redraw } from "./redraw.js";

const AFTER_A_CLICK = 250;
const WHILE_WRITING = 30_000;
const BETWEEN_TRIES = 3_000;
const PATIENCE = 20_000;
const AREA = "sessionStorage";

const form = document.querySelector("#builder");
const field = (name) => form.elements.namedItem(name);
// With the prefix of posts.js, which forgets it at signing out.
const draftKey = `post:builder:${field("sheet").value}`;

const presses = [];
let timer = null;
let busy = false;
let leaving = false;

// Of a checkbox and the hidden 0 before it, the last counts, as it does for the game.
const valuesOf = (one) => new Map(new FormData(one));
const isEntry = (name) => !["csrfmiddlewaretoken", "sheet", "ticket", "seen", "drawn"].includes(name);
const drawnIn = (values) => JSON.parse(values.get("drawn"));
const sameText = (one, other) => one.replaceAll("\r\n", "\n").trim() === other.trim();
const say = (id, words) => (document.getElementById(id).textContent = words);

function show(values) {
  for (const control of form.querySelectorAll("input:not([type=hidden]), select, textarea")) {
    const value = values.get(control.name);
    if (["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
    else if (control.value !== value) control.value = value ?? "";
  }
}

function unsavedDraft() {
  const [text, base] = [field("draft").value, JSON.parse(field("drawn").value).draft];
  return sameText(text, base) ? null : { text, base };
}

function keepDraft() {
  const draft = unsavedDraft();
  if (draft) store(AREA, draftKey, draft);
  else forget(AREA, draftKey);
}

function restoreDraft() {
  const [kept, drawn] = [stored(AREA, draftKey), drawnIn(valuesOf(form))];
  // The box may hold newer words: typed before this ran, or handed back by the game.
  if (!kept || sameText(kept.text, drawn.draft) || unsavedDraft()) return keepDraft();
  field("draft").value = kept.text;
  field("drawn").value = JSON.stringify({ ...drawn, draft: kept.base });
  saveIn(0);
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
  say("saving", "Not saved yet");
}

// The same request until it is answered. Its ticket keeps it from counting twice.
async function answerTo(body) {
  for (;;) {
    try {
      const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
      if (response.status < 500) return new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      // The link is down, which is told below.
    }
    const words = "Not saved yet: the game cannot be reached. Keep this page open, and it will be.";
    if (document.getElementById("refused").textContent !== words) say("refused", words);
    await new Promise((resume) => setTimeout(resume, BETWEEN_TRIES));
  }
}

async function save() {
  clearTimeout(timer);
  timer = null;
  if (busy) return;
  busy = true;
  say("saving", "Saving…");
  const [press, sent] = [presses.shift(), valuesOf(form)];
  // A half-written specialty or power waits for a button.
  const waiting = press ? [] : [...form.querySelectorAll(".adding [name]:not(button)")].map(({ name }) => name);
  const body = new URLSearchParams([...sent].filter(([name]) => !waiting.includes(name)));
  if (press) body.set("do", press);
  const fresh = (await answerTo(body)).querySelector("#builder");
  if (!fresh) {
    // Signed out, or approved meanwhile. The game's own page says which, and hands back the text.
    leaving = true;
    form.submit();
    return;
  }
  const more = takeIn(fresh, sent, waiting, press);
  busy = false;
  say("saving", document.getElementById("refused").textContent ? "" : "Saved");
  if (presses.length || more.some((name) => name !== "draft")) saveIn(0);
  else if (more.length) saveIn(WHILE_WRITING);
}

// Returns the fields that were changed while the answer was on its way.
function takeIn(fresh, sent, waiting, press) {
  const [now, next, focused] = [valuesOf(form), valuesOf(fresh), document.activeElement];
  const [drawnBefore, drawn] = [drawnIn(sent), drawnIn(next)];
  const since = [...now.keys()].filter((name) => isEntry(name) && now.get(name) !== sent.get(name));
  for (const name of [...since, ...waiting]) if (next.has(name) || name in drawn) next.set(name, now.get(name));
  // They changed these without seeing what the answer says of them.
  for (const name of since) if (name in drawn && sameText(sent.get(name) ?? "", drawnBefore[name] ?? "")) drawn[name] = drawnBefore[name];
  // The game trims what it saves, but they may be about to type the next word.
  if (now.has(focused.name) && sameText(now.get(focused.name), next.get(focused.name) ?? "")) next.set(focused.name, now.get(focused.name));

  const [section, top] = [focused.closest("section"), focused.getBoundingClientRect().top];
  const asking = fresh.querySelector("[autofocus]");
  redraw(form, fresh);
  show(next);
  field("drawn").value = JSON.stringify(drawn);
  keepDraft();
  if (asking && press) form.querySelector("[autofocus]").focus();
  else if (!focused.isConnected) section?.querySelector("h2").focus({ preventScroll: true });
  else if (section && top > 0 && top < innerHeight) scrollBy(0, focused.getBoundingClientRect().top - top);
  return since.filter((name) => name in drawn);
}

form.addEventListener("change", ({ target }) => {
  if (!target.closest(".adding")) saveIn(AFTER_A_CLICK);
});

form.addEventListener("input", ({ target }) => {
  if (target.name === "draft") keepDraft();
  if (!timer && !target.closest(".adding")) saveIn(WHILE_WRITING);
});

// As on paper, a second click on the last dot rubs it out.
form.addEventListener("pointerdown", ({ target }) => {
  if (!target.matches(".dots input")) return;
  const lower = target.checked && target.previousElementSibling;
  target.onclick = ({ detail }) => {
    target.onclick = null;
    if (!detail || !lower?.matches?.("input")) return;
    lower.checked = true;
    lower.focus();
    saveIn(AFTER_A_CLICK);
  };
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const press = event.submitter?.value ?? "save";
  if (!presses.includes(press)) presses.push(press);
  save();
});

// Coming back from the game's tab, where +stat may have been at work.
document.addEventListener("visibilitychange", () => {
  if (timer || !document.hidden) save();
});

addEventListener("beforeunload", (event) => {
  if ((busy || timer || unsavedDraft()) && !leaving) event.preventDefault();
});

document.documentElement.classList.add("saves-itself");
restoreDraft();
