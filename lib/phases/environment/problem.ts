import { directConnectionHint } from "@/lib/core/network/direct-connection";
import type { Interruption } from "@/lib/core/phase";
import { excerpt, fenced } from "@/lib/core/text";

export interface Trouble extends Extract<Interruption, { type: "environment" }> {
  /** A toolchain's version is at fault, and not the machine, the network or the setup script. */
  noSuchVersion: boolean;
}

const OUTPUT_SHOWN = 4000;

/** Not our fault. Unless a candidate brought it about, people have to mend the project's environment. */
export class EnvironmentProblem extends Error {
  override readonly name = "EnvironmentProblem";

  constructor(readonly trouble: Trouble) {
    super(trouble.summary);
  }

  /** The detail, without the output that ends it. */
  get advice(): string {
    return this.trouble.detail.replace(/\n\n```.*/s, "");
  }

  get output(): string {
    return /\n\n(`{3,})\n(.*)\n\1$/s.exec(this.trouble.detail)?.[2] ?? "";
  }
}

/** Throws anything else again. */
export function asProblem(error: unknown): EnvironmentProblem {
  if (error instanceof EnvironmentProblem) return error;
  throw error;
}

export function problem(
  summary: string,
  advice: string,
  {
    output = "",
    denials = [],
    noSuchVersion = false,
  }: Partial<Pick<Trouble, "denials" | "noSuchVersion"> & { output: string }> = {},
): EnvironmentProblem {
  const shown = output.trim() && fenced(excerpt(output, OUTPUT_SHOWN));
  const detail = [advice, directConnectionHint(output), shown].filter(Boolean).join("\n\n");
  return new EnvironmentProblem({ type: "environment", summary, detail, denials, noSuchVersion });
}
