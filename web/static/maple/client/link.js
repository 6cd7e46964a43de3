// The websocket to the game, which mends itself unless the game hung up on purpose.

import { config } from "./elements.js";

const CLOSED_BY_THE_GAME = 1000;
const LONGEST_WAIT = 10_000;
const KEEP_ALIVE = 60_000;
const SHUTDOWN_TAKES = 3000;

export class Link {
  #socket;
  #timer;
  #failures = 0;
  #opening = false;
  #state;

  /** `onState` gets "connecting", "open", "retrying" or "closed". */
  constructor({ onMessage, onState }) {
    this.onMessage = onMessage;
    this.onState = onState;
    // Proxies drop a quiet socket. The game counts this line as no activity.
    setInterval(() => this.send("text", "idle"), KEEP_ALIVE);
    const hurry = () => this.#state === "retrying" && !document.hidden && this.open();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  async open() {
    if (this.#opening || this.#socket?.readyState <= WebSocket.OPEN) return;
    clearTimeout(this.#timer);
    if (this.#state !== "retrying") this.#become("connecting");
    this.#opening = true;
    const key = await currentKey();
    this.#opening = false;
    if (!key) return this.#retry();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const address = config.socketUrl ?? `${scheme}://${location.hostname}:${config.socketPort}`;
    this.#socket = new WebSocket(`${address}?${key}&maple-shade`, "v1.evennia.com");
    this.#socket.onopen = () => this.#become("open");
    this.#socket.onclose = ({ code }) => this.#closed(code);
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.onMessage(...JSON.parse(data));
    };
  }

  /** Whether it could be sent. */
  send(name, ...args) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify([name, args, {}]));
    return true;
  }

  #closed(code) {
    if (code !== CLOSED_BY_THE_GAME) return this.#retry();
    // After quit, or a login elsewhere, coming back would be wrong. After a shutdown it is right.
    this.#become("closed");
    this.#timer = setTimeout(async () => {
      if (!(await currentKey()) && this.#state === "closed") this.#retry();
    }, SHUTDOWN_TAKES);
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

async function currentKey() {
  try {
    const reply = await fetch(config.keyUrl, { signal: AbortSignal.timeout(LONGEST_WAIT) });
    return (await reply.json()).key;
  } catch {
    return null;
  }
}
