import { bullets, shorten } from "@/lib/core/text";

const MAX_ERRORS = 40;
const ERROR_LENGTH = 2000;

export const CARRY_ON_PROMPT =
  "The connection broke during your last reply, and that reply was lost. " +
  "Your files are as you left them. Carry on from there, and end with your answer as you were first asked.";

export function listErrors(errors: readonly string[]): string {
  const shown = errors.slice(0, MAX_ERRORS).map((error) => shorten(error, ERROR_LENGTH));
  return bullets(errors.length > MAX_ERRORS ? [...shown, `And ${errors.length - MAX_ERRORS} more.`] : shown);
}

export function reaskPrompt(errorList: string): string {
  return [
    "Your last answer could not be used:",
    errorList,
    "Correct this and give the whole answer again, as one JSON object that follows the schema. " +
      "Do not repeat work that is already done.",
  ].join("\n\n");
}
