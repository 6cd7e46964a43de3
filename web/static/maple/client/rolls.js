// Rolls as dice, and the numbers that open into +why.

import { config, element } from "./elements.js";

const LINE = /^\[Roll (#S?\d+)\] (.*): ([^:]*)$/;
const CITATION = /(\(#S?\d+(?:,? #S?\d+)*(?:, [^()]*)?\)\.?)/;
const ANY_NUMBER = /((?<![\w#])#S?\d+\b)/;

export function rollCard({ text, verdict, tone }) {
  const [, number, about, faces] = LINE.exec(text) ?? [];
  if (!number) return element("p", {}, `${text}: ${verdict}`);
  const tag = element("span", { class: "tag" }, `Roll ${number} `);
  const button = element(
    "button",
    { "data-roll": number, "aria-expanded": false },
    element("span", { class: "about" }, tag, about),
    element("span", { class: "dice" }, dice(faces, about, tone)),
    element("b", { class: tone }, ` ${verdict} `),
    element("span", { class: "more" }, "Why?"),
  );
  return element("div", { class: "roll-card" }, button);
}

/** The text of one of the game's own lines, with a button for each roll that it cites. */
export function withCitations(text, inAFight) {
  return text.split(CITATION).flatMap((piece, index) => {
    if (index % 2) return element("span", { class: "citation" }, withButtons(piece));
    return inAFight ? withButtons(piece) : piece;
  });
}

function withButtons(text) {
  return text.split(ANY_NUMBER).map((piece, index) => {
    const attributes = { class: "cited", "data-roll": piece, "aria-expanded": false };
    return index % 2 ? element("button", attributes, piece) : piece;
  });
}

/** In words too, for those who cannot see it struck out. */
export function showAsVoid(button) {
  const mark = element("span", { class: "void-mark" }, button.matches(".cited") ? " void" : " Void ");
  button.classList.add("void");
  button.insertBefore(mark, button.querySelector(".more"));
}

// Colour only decorates: the verdict is the game's.
function dice(faces, about, tone) {
  const classic = [...about.matchAll(/, difficulty (\d+)(?: \((\d+))?/g)].at(-1);
  const target = classic ? Number(classic[2] ?? classic[1]) : config.chroniclesTarget;
  const chance = !classic && about.includes("chance die");
  return faces.split(/,? /).flatMap((word) => {
    const face = Number(word);
    if (!face) return [element("span", {}, word), " "];
    const hit = face >= target && (!chance || tone === "good");
    const costly = face === 1 && (classic || chance);
    return [element("span", { class: `die${hit ? " hit" : costly ? " one" : ""}` }, word), " "];
  });
}
