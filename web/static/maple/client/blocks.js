// The game's blocks (see wording/block_data.py) as elements.

import { element } from "./elements.js";
import { rollCard, withCitations } from "./rolls.js";

const TAG = /^\[[^\]]{1,30}\]/;
const ALIGNED = /^ | {2}/;
const GLOSSED = /^( +\S.*? {2,})(\S.*)$/;
const FULL_LINE = 55;

const tag = (text) => element("span", { class: "tag" }, text);

const SHAPES = {
  heading: ({ text }) => element("h2", {}, text),
  roll: rollCard,

  text({ text }, kind) {
    const [opening] = TAG.exec(text) ?? [];
    const inAFight = kind === "combat";
    const cited = (words) => withCitations(words, inAFight);
    if (opening) return element("p", {}, tag(opening), cited(text.slice(opening.length)));
    if (inAFight) return element("p", {}, cited(text));
    const [, form = text, gloss] = GLOSSED.exec(text) ?? [];
    const style = ALIGNED.test(text) ? { class: "fixed" } : {};
    return element("p", style, form, gloss && element("span", { class: "gloss" }, gloss));
  },

  speech: ({ tag: vouched, lines }) =>
    element("p", { class: "speech" }, vouched && tag(`${vouched} `), lines.join("\n")),

  offer({ line, choices }) {
    const button = ([label, command]) => element("button", { value: command, title: command }, label);
    return element("div", { class: "offer", "data-line": line }, choices.map(button));
  },

  fields({ rows }) {
    const cells = rows.flatMap(([label, value], index) => [
      (label || !index) && element("dt", {}, label),
      element("dd", {}, value),
    ]);
    return rows.length ? element("dl", { class: "fields" }, cells) : "";
  },

  table({ header, rows }) {
    const titles = header.map((name) => element(name ? "th" : "td", {}, name));
    const body = rows.map((row) => element("tr", {}, row.map((cell) => element("td", {}, cell))));
    const head = element("thead", {}, element("tr", {}, titles));
    const table = element("table", {}, head, element("tbody", {}, body));
    return element("div", { class: "wide", tabindex: 0 }, table);
  },
};

/** A command's help comes as the lines of its source, which a narrow screen must refill. */
export function refilled(blocks) {
  const isProse = (block) => block?.type === "text" && block.text && !ALIGNED.test(block.text);
  const joined = [];
  for (const block of blocks) {
    const last = joined.at(-1);
    const runsOn = isProse(block) && isProse(last) && last.text.length > FULL_LINE;
    if (runsOn) last.text += ` ${block.text}`;
    else joined.push({ ...block });
  }
  return joined;
}

export const drawBlocks = (blocks, kind) => blocks.map((block) => SHAPES[block.type](block, kind));
