/** Something the operator can put right. It is shown as its message alone, without a stack. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

export function messageOf(error: unknown): string {
  // A name with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
