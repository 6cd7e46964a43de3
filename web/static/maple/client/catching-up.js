// Asking the game for the lines that this page has not had, and telling it which have been shown.

const ASKED_AGAIN_AFTER = 5000;
const REPORTED_EVERY = 1000;
// A line does not prove that all before it came: the game may have crashed in between. By this
// long afterwards it would have announced the character again, and so been asked.
const TRUSTED_AFTER = 10_000;

export class CatchingUp {
  #complete = null;
  #asking = null;
  #turn = 0;
  #live = false;
  #shown = { first: 0, last: 0, reported: true };

  /** `send` gets a message's name and arguments. `onDone` is called when nothing is missing. */
  constructor({ send, onDone }) {
    this.send = send;
    this.onDone = onDone;
    setInterval(() => document.hidden || this.#report(), REPORTED_EVERY);
    // What was in view until this moment has been read.
    document.addEventListener("visibilitychange", () => this.#report());
  }

  ask() {
    this.pause();
    this.send("maple_replay", this.#complete);
    this.#asking = setTimeout(() => this.ask(), ASKED_AGAIN_AFTER);
  }

  answered({ last }) {
    if (!this.#asking) return;
    if (last !== null) {
      this.#complete = Math.max(this.#complete, last);
      return this.ask();
    }
    this.pause();
    this.#live = true;
    // From the beginning, since an earlier report may have been lost with the link.
    this.#shown = { first: 0, last: this.#shown.last, reported: false };
    this.onDone();
  }

  arrived(number) {
    const { first, last, reported } = this.#shown;
    const earliest = reported ? number : Math.min(first, number);
    this.#shown = { first: earliest, last: Math.max(last, number), reported: false };
    const turn = this.#turn;
    const trust = () => turn === this.#turn && (this.#complete = Math.max(this.#complete, number));
    if (this.#live) setTimeout(trust, TRUSTED_AFTER);
  }

  pause() {
    clearTimeout(this.#asking);
    this.#asking = null;
    this.#live = false;
    this.#turn++;
  }

  startAfresh() {
    this.pause();
    this.#complete = null;
    this.#shown = { first: 0, last: 0, reported: true };
  }

  #report() {
    const shown = this.#shown;
    if (this.#live && !shown.reported) shown.reported = this.send("maple_seen", shown.first, shown.last);
  }
}
