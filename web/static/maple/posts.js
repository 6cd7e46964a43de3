// Keeps a post that is being written on the site through a reload, another form or a dead network.

import { forget, keysOf, store, stored } from "./client/storage.js";

const AREA = "sessionStorage";
const PREFIX = "post:";
const ON_ITS_WAY = `${PREFIX}sent`;

const box = document.querySelector("textarea[data-writer]");
const key = box && `${PREFIX}${box.dataset.writer}:${location.pathname}`;

if (document.querySelector("#end [role=status]")) forget(AREA, stored(AREA, ON_ITS_WAY));
forget(AREA, ON_ITS_WAY);

function keep() {
  if (!box.value) forget(AREA, key);
  else if (box.value !== stored(AREA, key)?.text) store(AREA, key, { text: box.value });
}

if (box) {
  box.value ||= stored(AREA, key)?.text ?? "";
  // On a slow link, they may have begun typing before this ran.
  keep();
  box.addEventListener("input", keep);
}

function posting({ ticket }) {
  // If only the reply was lost, the first try's ticket keeps it from being posted twice.
  const earlier = stored(AREA, key);
  if (earlier?.ticket && earlier.text === box.value) ticket.value = earlier.ticket;
  store(AREA, key, { text: box.value, ticket: ticket.value });
  store(AREA, ON_ITS_WAY, key);
}

document.addEventListener("submit", ({ target, submitter }) => {
  if (target === box?.form && submitter?.value !== "roll") posting(target.elements);
  else if (target.id === "sign-out") for (const kept of keysOf(AREA, PREFIX)) forget(AREA, kept);
});
