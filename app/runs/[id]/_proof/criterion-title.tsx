import type { ReactNode } from "react";
import { Tag } from "@/app/_ui/tag";
import type { CriterionView } from "@/lib/contracts/runs";
import { targetWords } from "../_run/words";

type CriterionTitleProps = Pick<CriterionView, "text" | "kind"> &
  Partial<Pick<CriterionView, "target">> & { amended?: boolean };

export function CriterionTitle({ text, kind, target, amended }: CriterionTitleProps): ReactNode {
  return (
    <>
      {text} {kind === "anti" && <Tag title="This must not happen">anti</Tag>}
      {target && <Tag>{targetWords(target)}</Tag>} {amended && <Tag title="Changed after it was locked">amended</Tag>}
    </>
  );
}
