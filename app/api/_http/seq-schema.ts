import { z } from "zod";

/** An event's number, as it is written in an address or a header. */
export const seqSchema = z
  .string()
  .regex(/^\d+$/, "Give an event's number.")
  .transform(Number)
  .pipe(z.int32("No event has so high a number."));
