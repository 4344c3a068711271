export { appendEvents, type RunLog } from "./append";
export { announceEvents } from "./announce";
export { lastSeq, type LogPage, readEventsBefore, readLastSeq } from "./read";
export { watcherCount, watchEvents } from "./watch";
export { createEventWriter } from "./writer";
