import { directConnectionHint } from "@/lib/core/network/direct-connection";
import type { Interruption } from "@/lib/core/phase";
import { excerpt, fenced } from "@/lib/core/text";

export type Trouble = Extract<Interruption, { type: "environment" }>;

const OUTPUT_SHOWN = 4000;

/** Neither the work's fault nor ours: people have to mend the project's environment. */
export class EnvironmentProblem extends Error {
  override readonly name = "EnvironmentProblem";

  constructor(readonly trouble: Trouble) {
    super(trouble.summary);
  }

  /** The detail, without the output that ends it. */
  get advice(): string {
    return this.trouble.detail.replace(/\n\n```.*/s, "");
  }
}

export function problem(
  summary: string,
  advice: string,
  { output = "", denials = [] }: { output?: string; denials?: Trouble["denials"] } = {},
): EnvironmentProblem {
  const shown = output.trim() && fenced(excerpt(output, OUTPUT_SHOWN));
  const detail = [advice, directConnectionHint(output), shown].filter(Boolean).join("\n\n");
  return new EnvironmentProblem({ type: "environment", summary, detail, denials });
}
