import type { Writable } from 'node:stream';

/** A page that has this much to read, besides its first messages, gets no more until it has caught up. */
const MAX_BACKLOG_BYTES = 4 * 2 ** 20;

/** The messages to one page. One that stops reading misses some, and is told the whole state anew when it reads again. */
export class MessageStream {
  private backlog = 0;
  private hasMissed = false;

  /** `greet` sends the whole state. */
  constructor(
    private readonly stream: Writable,
    private readonly greet: (send: (bytes: Uint8Array) => void) => void,
  ) {
    this.sendState();
  }

  send(bytes: Uint8Array): void {
    this.hasMissed ||= this.backlog > MAX_BACKLOG_BYTES;
    if (this.hasMissed) return;
    this.backlog += bytes.length;
    this.stream.write(bytes, () => {
      this.backlog -= bytes.length;
      if (this.backlog === 0 && this.hasMissed) this.sendState();
    });
  }

  private sendState(): void {
    this.hasMissed = false;
    this.greet((bytes) => {
      if (!this.stream.writableEnded && !this.stream.destroyed) this.stream.write(bytes);
    });
  }
}
