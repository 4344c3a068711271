import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { Tag } from "@/app/_ui/tag";
import type { CriterionView } from "@/lib/contracts/runs";
import { Commit } from "../_run/short-names";

const OPINIONS = { pass: "finds it met", fail: "finds it not met", inconclusive: "cannot tell" };

export function Assessment({ verdict, finding, commit }: NonNullable<CriterionView["assessment"]>): ReactNode {
  return (
    <div className="rounded-card bg-surface border px-3.5 py-2.5">
      <p className="text-detail flex flex-wrap items-center gap-x-2 font-medium">
        <Bot size={14} className="text-text-3" />
        <span>
          The verifier {OPINIONS[verdict]} at <Commit>{commit}</Commit>
        </span>
        <Tag>A model’s opinion, not proof</Tag>
      </p>
      <Markdown className="text-text-2 mt-1">{finding}</Markdown>
    </div>
  );
}
