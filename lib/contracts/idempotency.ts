import { z } from "zod";

export const IDEMPOTENCY_HEADER = "Idempotency-Key";

export const idempotencyKeySchema = z
  .string()
  .regex(/^[!-~]{1,200}$/, "Use 1 to 200 ASCII characters without spaces, such as a UUID.");
