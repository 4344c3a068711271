import { createApi } from "@/lib/client/api";
import { isAppError } from "@/lib/contracts/errors";

export const api = createApi({ baseUrl: "" });

/** A sentence that can be shown. Only an `AppError` is written for people. */
export function errorMessage(error: unknown): string {
  return isAppError(error) ? error.message : "Something went wrong. Try again.";
}
