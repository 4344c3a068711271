import type { z } from "zod";
import type { Actor } from "@/lib/operations/access";

export interface Caller {
  actor: Actor;
  /** Checks the token again, for a tool that has waited. */
  identify: () => Promise<Actor>;
  /** Aborts when the client has gone. */
  signal: AbortSignal;
}

interface Tool<Input extends z.ZodObject = z.ZodObject> {
  title: string;
  /** Read by a model. */
  description: string;
  input: Input;
  readOnly: boolean;
  /** A string is given to the model as it is, and anything else as JSON. */
  use(caller: Caller, input: z.output<Input>): Promise<string | object>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}
