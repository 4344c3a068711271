import type { ReactNode } from "react";
import { ProgressMark } from "@/app/_ui/marks";
import type { Interview } from "@/lib/contracts/intake";

export function AnsweredQuestions({ answered }: Pick<Interview, "answered">): ReactNode {
  if (answered.length === 0) return null;
  return (
    <ol aria-label="Answered questions">
      {answered.map(({ question, answer, by }, index) => (
        <li key={index} className="flex gap-2.5 border-b px-4 py-2.5 wrap-anywhere">
          <ProgressMark state="done" className="mt-0.5" />
          <div className="min-w-0 flex-1">
            <p className="text-text-2">
              {index + 1}. {question}
            </p>
            <p className="flex flex-wrap items-baseline justify-between gap-x-3">
              <span className="font-medium whitespace-pre-line">{answer}</span>
              <span className="text-detail text-text-3">{by ?? "The recommendation was taken"}</span>
            </p>
          </div>
        </li>
      ))}
    </ol>
  );
}
