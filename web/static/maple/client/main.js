// Joins the web client's parts together.

import { Buttons } from "./buttons.js";
import { CatchingUp } from "./catching-up.js";
import { Composer } from "./composer.js";
import { Desk } from "./desk.js";
import { byId } from "./elements.js";
import { Link, signOutOfSite } from "./link.js";
import { Outbox } from "./outbox.js";
import { Panel } from "./panel.js";
import { Scene } from "./scene.js";

const STATES = {
  connecting: "Connecting…",
  open: "",
  retrying: "The connection is lost. Trying again; what you write or send is safe.",
  closed: "The game has closed the connection.",
};
// The game sends these back, so an echo would show them twice.
const TALK = /^(["':;\\]|(say|pose|ooc|@?emit|page|whisper|think)\s)/i;

const door = byId("door");
const [notice, reconnect] = byId("link").children;
let playing = "";
let place = "";
let subscribed = false;
let newConnection = false;
// An account can be logged in with no character, as after retiring its last.
let loggedIn = false;

const link = new Link({ onMessage, onState });
const scene = new Scene((number) => link.send("maple_why", number));
const composer = new Composer(type);
const outbox = new Outbox({
  send: (line) => link.send("maple_line", line),
  handBack: (line) => composer.handBack(line),
});
const catchingUp = new CatchingUp({
  send: (...message) => link.send(...message),
  onDone() {
    scene.caughtUp();
    link.send("maple_void", ...scene.rollsShown);
  },
});
const buttons = new Buttons({
  press({ command, stamp, talk = false, onSent }, button) {
    // Talk has left its box, so if it is refused it comes back to the pose box.
    outbox.add(command, { talk, place, stamp, typed: talk });
    if (!stamp) composer.remember(command);
    if (!stamp && !talk) scene.echo(command);
    onSent?.();
    scene.toEnd();
    if (byId("desk").contains(button)) return;
    panel.putAway();
    composer.focus();
  },
  choose: (choice) => link.call("maple_choose", [], choice),
});
const panel = new Panel(buttons);
const desk = new Desk(buttons, () => panel.now);

function type(line, secret = false) {
  const talk = TALK.test(line);
  // What may hold a password is never stored, so it goes now or stays in the box.
  if (playing && !secret) outbox.add(line, { talk, place, typed: true });
  else if (!link.send("text", line)) return false;
  if (!playing) scene.settle();
  if (!secret && !talk) scene.echo(line);
  scene.toEnd();
  return true;
}

function onState(state) {
  notice.textContent = STATES[state];
  reconnect.hidden = state !== "closed";
  for (const box of document.querySelectorAll(".buttons")) box.inert = state !== "open";
  subscribed = loggedIn = false;
  newConnection = state === "open";
  if (newConnection) scene.mark();
  outbox.close();
  catchingUp.pause();
}

function onMessage(name, [data], details) {
  // Asked until it is answered, since the game drops what it is sent while we are in its queue.
  subscribed ||= name === "maple_character";
  if (!subscribed && name === "text") link.send("supports_set", "Maple 1");
  if (name === "text" || name === "prompt") scene.show(data, details);
  else if (name === "logged_in") loggedIn = door.hidden = true;
  else if (name === "logged_out") leave(details.quitting);
  else if (name === "maple_receipt") outbox.acknowledge(data);
  else if (name === "maple_replayed") catchingUp.answered(data);
  else if (name === "maple_why") scene.explain(data);
  else if (name === "maple_void") scene.markVoid(data.rolls);
  else if (name === "maple_words") composer.completion.words = data;
  else if (/^maple_(desk|tools|undo)$/.test(name)) desk.update(name.slice("maple_".length), data);
  else if (name.startsWith("maple_")) panel.update(name.slice("maple_".length), data);
  if (name === "text" && details.number) catchingUp.arrived(details.number);
  if (name === "maple_character") become(data);
}

function leave(quitting) {
  loggedIn = false;
  scene.mark();
  forgetPlayer(quitting);
  panel.update("character", { name: "", place: "" });
  if (quitting) signOutOfSite();
}

function forgetPlayer(quitting) {
  scene.clearToMark();
  outbox.disown(quitting);
  composer.disown(quitting);
  desk.disown(quitting);
  catchingUp.startAfresh();
  playing = "";
}

function become({ name, place: where }) {
  // The login ended while the link was down, and the browser may have a new one.
  if (newConnection && playing && name !== playing) forgetPlayer(false);
  if (newConnection && name === playing && where === place) scene.dropNewLooks();
  newConnection = false;
  const wasAtTheDoor = !door.hidden;
  door.hidden = loggedIn || Boolean(name);
  composer.belongTo(name);
  desk.belongTo(name);
  if (name && name !== playing) link.send("maple_words");
  if (name && (wasAtTheDoor || !playing)) composer.focus();
  if (door.hidden) door.reset();
  else if (document.activeElement === document.body) door.elements.username.focus();
  if (name !== playing) catchingUp.startAfresh();
  playing = name;
  place = where;
  if (name) catchingUp.ask();
  if (name) outbox.open(name);
  else outbox.disown(false);
}

door.addEventListener("submit", (event) => {
  event.preventDefault();
  const { username, password } = door.elements;
  const wish = event.submitter?.value === "create" ? "create_account" : "login";
  scene.settle();
  link.call(wish, [], { name: username.value, password: password.value });
  scene.toEnd();
});
// A device that sleeps stops counting the seconds.
document.addEventListener("visibilitychange", () => playing && !document.hidden && link.send("maple_clock"));
reconnect.addEventListener("click", () => link.open());
link.open();
