import type { SessionEvent } from "@/lib/contracts/events";

/** In UTF-16 units, like the sizes below. */
export const MAX_EVENT_TEXT = 16_384;
const BATCH_SIZE = 512 * 1024;

type TextEvent = Extract<SessionEvent, { type: "agent.text" | "check.output" }>;

/** Events that wait to be written. Adjacent text is joined and long text is cut, so no event is tiny or huge. */
export class Backlog {
  private events: SessionEvent[] = [];
  private size = 0;

  get isEmpty(): boolean {
    return this.events.length === 0;
  }

  /** It holds a whole batch. It still takes more, but whoever adds should wait. */
  get isFull(): boolean {
    return this.size >= BATCH_SIZE;
  }

  add(event: SessionEvent): void {
    if (event.type === "agent.text" || event.type === "check.output") this.addText(event);
    else this.push(event);
  }

  takeBatch(): SessionEvent[] {
    let count = 0;
    let taken = 0;
    for (const event of this.events) {
      if (taken >= BATCH_SIZE) break;
      taken += sizeOf(event);
      count += 1;
    }
    this.size -= taken;
    return this.events.splice(0, count);
  }

  clear(): void {
    this.events = [];
    this.size = 0;
  }

  private addText({ type, text }: TextEvent): void {
    const last = this.events.at(-1);
    let rest = text;
    if (last?.type === type) {
      this.events.pop();
      this.size -= sizeOf(last);
      rest = last.text + text;
    }
    while (rest.length > 0) {
      const end = cutPoint(rest);
      this.push({ type, text: rest.slice(0, end) });
      rest = rest.slice(end);
    }
  }

  private push(event: SessionEvent): void {
    this.events.push(event);
    this.size += sizeOf(event);
  }
}

function sizeOf(event: SessionEvent): number {
  return "text" in event ? event.text.length : JSON.stringify(event).length;
}

/** After the last whole line that fits, or else between two code points. */
function cutPoint(text: string): number {
  if (text.length <= MAX_EVENT_TEXT) return text.length;
  const lineEnd = text.lastIndexOf("\n", MAX_EVENT_TEXT - 1) + 1;
  if (lineEnd > 0) return lineEnd;
  const splitsPair = (text.codePointAt(MAX_EVENT_TEXT - 1) ?? 0) > 0xffff;
  return splitsPair ? MAX_EVENT_TEXT - 1 : MAX_EVENT_TEXT;
}
