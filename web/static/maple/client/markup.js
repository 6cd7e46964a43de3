// Text that comes as Evennia's HTML. It is copied, never inserted: only words, colours and
// web addresses survive, so that no text can plant a script or a command to click.

import { drawBlocks } from "./blocks.js";
import { element } from "./elements.js";

const TALK = ["say", "pose", "emit", "ooc", "page", "whisper"];
const ROLL = /^(\[Roll #S?\d+\] .*)(?: -> |\. Result: )(.*)$/;

export function drawMarkup(html, kind) {
  const { body } = new DOMParser().parseFromString(`<body>${html}`, "text/html");
  body.querySelectorAll("br").forEach((lineBreak) => lineBreak.replaceWith("\n"));
  const text = body.textContent;
  if (TALK.includes(kind)) return [element("p", { class: "speech" }, copied(body))];
  if (kind === "roll" && ROLL.test(text)) {
    const [, line, verdict] = ROLL.exec(text);
    const tone = /success/.test(verdict) ? "good" : verdict === "Failure" ? "plain" : "bad";
    return drawBlocks([{ type: "roll", text: line, verdict, tone }]);
  }
  const aligned = /^ | {2}|[-=]{8}/m.test(text);
  const style = aligned ? "fixed" : kind === "look" ? "look" : "lines";
  return [element("p", { class: style }, copied(body))];
}

function copied(parent) {
  return [...parent.childNodes].map((node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE) return "";
    const address = node.getAttribute("href") ?? "";
    // Only a link that shows where it leads.
    if (/^https?:\/\//.test(address) && address === node.textContent) {
      return element("a", { href: address, target: "_blank", rel: "noreferrer" }, address);
    }
    const colours = [...node.classList].filter((name) => /^(color-\d+|underline)$/.test(name));
    return element("span", { class: colours.join(" ") }, copied(node));
  });
}
