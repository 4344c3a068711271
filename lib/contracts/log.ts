import { z } from "zod";

/** An event's number, as it is written in an address or a header. */
export const seqSchema = z
  .string()
  .regex(/^\d+$/, "Give an event's number.")
  .transform(Number)
  .pipe(z.int32("No event has so high a number.").min(0));

export const logQuerySchema = z.object({
  before: seqSchema.optional().describe("Only events numbered below this. For the page before, give the first `seq`."),
  limit: z.coerce.number<number>().int().min(1).max(1000).default(200),
  phase: z.string().min(1).optional().describe("Only the events of the phase with this id."),
});

export const streamQuerySchema = z.object({
  after: seqSchema.default(0).describe("Start after the event with this number. `Last-Event-ID` outranks it."),
  follow: z.stringbool().default(true).describe("With `false`, the stream ends once it has sent what is stored."),
});
export type StreamQuery = z.infer<typeof streamQuerySchema>;
