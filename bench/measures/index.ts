import type { Measure } from "../measure";
import { boot } from "./boot";
import { crowd } from "./crowd";
import { decision } from "./decision";
import { gateway } from "./gateway";
import { handover } from "./handover";
import { install } from "./install";
import { lineDelay } from "./line-delay";
import { lineRate } from "./line-rate";
import { longLog } from "./long-log";
import { memory } from "./memory";
import { overhead } from "./overhead";
import { sizing } from "./sizing";
import { split } from "./split";
import { start } from "./start";
import { watchers } from "./watchers";

export const TABLE: Measure[] = [
  start,
  handover,
  overhead,
  lineDelay,
  lineRate,
  crowd,
  watchers,
  longLog,
  decision,
  gateway,
  memory,
  boot,
];

/** Taken only when they are named. */
export const ON_REQUEST: Measure[] = [install, split, ...sizing];
