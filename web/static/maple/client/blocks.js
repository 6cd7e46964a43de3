// The game's blocks (see wording/block_data.py) as elements.

import { element } from "./elements.js";
import { rollCard, withCitations } from "./rolls.js";

const TAG = /^\[[^\]]{1,30}\]/;
const ALIGNED = /^ | {2}/;
const GLOSSED = /^( +\S.*? {2,})(\S.*)$/;

const tag = (text) => element("span", { class: "tag" }, text);

const ink = ([words, classes]) => (classes ? element("span", { class: classes }, words) : words);
const inked = (lines) => lines.flatMap((runs, index) => [index ? "\n" : "", ...runs.map(ink)]);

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

  speech: ({ tag: vouched, lines, runs }) =>
    element("p", { class: "speech" }, vouched && tag(`${vouched} `), runs ? inked(runs) : lines.join("\n")),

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

export const drawBlocks = (blocks, kind) => blocks.map((block) => SHAPES[block.type](block, kind));
