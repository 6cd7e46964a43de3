// The websocket to the game, which mends itself unless the game hung up on purpose.

import { config } from "./elements.js";

const CLOSED_BY_THE_GAME = 1000;
const LONGEST_WAIT = 10_000;
const PING_WHEN_QUIET_FOR = 4000;
const ANSWER_TAKES = 8000;

export class Link {
  #socket;
  #timer;
  #failures = 0;
  #opening = false;
  #state;
  #heardAt = 0;
  #askedAt = null;

  /** `onState` gets "connecting", "open", "retrying" or "closed". */
  constructor({ onMessage, onState }) {
    this.onMessage = onMessage;
    this.onState = onState;
    setInterval(() => this.#watch(), 500);
    const hurry = () => this.#state === "retrying" && !document.hidden && this.open();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  async open() {
    if (this.#opening || this.#socket?.readyState <= WebSocket.OPEN) return;
    clearTimeout(this.#timer);
    if (this.#state !== "retrying") this.#become("connecting");
    this.#opening = true;
    const ready = await siteAnswers();
    this.#opening = false;
    if (!ready) return this.#retry();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const address = config.socketUrl ?? `${scheme}://${location.hostname}:${config.socketPort}`;
    this.#socket = new WebSocket(address, "v1.evennia.com");
    this.#askedAt = Date.now();
    this.#socket.onopen = () => this.#become("open");
    this.#socket.onclose = ({ code }) => this.#closed(code);
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#heardAt = Date.now();
      this.#askedAt = null;
      const message = JSON.parse(data);
      if (message[0] !== "maple_pong") this.onMessage(...message);
    };
  }

  /** Whether it could be sent. */
  send(name, ...args) {
    return this.call(name, args, {});
  }

  call(name, args, named) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify([name, args, named]));
    return true;
  }

  // A socket on a dead network stays open for minutes, so silence is the only sign.
  #watch() {
    if (!(this.#socket?.readyState <= WebSocket.OPEN)) return;
    const now = Date.now();
    if (this.#askedAt === null) {
      if (now - this.#heardAt >= PING_WHEN_QUIET_FOR && this.send("maple_ping")) this.#askedAt = now;
    } else if (now - this.#askedAt >= ANSWER_TAKES) {
      const dead = this.#socket;
      this.#socket = dead.onopen = dead.onmessage = dead.onclose = null;
      dead.close();
      this.#retry();
    }
  }

  #closed(code) {
    // After quit, or a login elsewhere, coming back would be wrong. A shutdown has another code.
    if (code === CLOSED_BY_THE_GAME) this.#become("closed");
    else this.#retry();
  }

  #retry() {
    this.#become("retrying");
    const wait = Math.min(LONGEST_WAIT, 500 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.open(), wait * (0.75 + Math.random() / 2));
  }

  #become(state) {
    if (state !== this.#state) this.onState((this.#state = state));
  }
}

/** Asking also gets the cookie by which the game knows this browser. */
async function siteAnswers() {
  try {
    const reply = await fetch(config.keyUrl, { signal: AbortSignal.timeout(LONGEST_WAIT) });
    return reply.ok;
  } catch {
    return false;
  }
}

/** The game does this too, but knows only the cookie that the socket was opened with. */
export function signOutOfSite() {
  const cookie = document.cookie.split("; ").find((one) => one.startsWith(`${config.csrfCookie}=`));
  const headers = { "X-CSRFToken": cookie?.split("=")[1] ?? "" };
  fetch(config.signOutUrl, { method: "POST", headers, redirect: "manual" }).catch(() => {});
}
