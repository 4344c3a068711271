import type { ReactNode } from "react";
import { ProgressMark } from "@/app/_ui/marks";
import { Tag } from "@/app/_ui/tag";
import type { Question } from "@/lib/contracts/answers/gather";

interface OpenQuestionProps {
  number: number;
  question: Question;
  answered: boolean;
  children: ReactNode;
}

export function OpenQuestion({ number, question, answered, children }: OpenQuestionProps): ReactNode {
  const { text, why, blocking } = question;
  const unanswered = blocking ? "waiting" : "pending";
  return (
    <div className="flex gap-2.5 border-b p-4">
      <ProgressMark state={answered ? "done" : unanswered} className="mt-1" />
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-baseline justify-between gap-x-3">
          <h3 className="text-figure font-semibold wrap-anywhere">
            {number}. {text}
          </h3>
          {blocking ? (
            <Tag tone={answered ? "neutral" : "person"}>Blocks the criteria</Tag>
          ) : (
            <span className="text-detail text-text-3">If skipped, the recommendation is taken</span>
          )}
        </div>
        {why && <p className="text-text-2 mt-1 wrap-anywhere">{why}</p>}
        <div className="mt-2.5">{children}</div>
      </div>
    </div>
  );
}
