import { MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressMark } from "@/app/_ui/marks";
import { PanelHeader } from "@/app/_ui/panel";
import { Empty } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { Interview } from "@/lib/contracts/intake";
import { useRun } from "../_run/run-context";
import { AnsweredQuestions } from "./answered-questions";
import { OpenQuestion } from "./open-question";
import { QuestionsForm } from "./questions-form";
import { Requirements } from "./requirements";

const COLUMN = "flex min-w-0 flex-col @3xl:overflow-y-auto";

export function InterviewTab(): ReactNode {
  const run = useRun();
  const mayAnswer = useCan(run.orgId, "checkpoint.answer");
  const { interview } = run;
  if (!interview) return null;

  const checkpoint = run.checkpoints.find(({ status, form }) => status === "open" && form === "interview");
  return (
    <div className="grid grid-cols-1 @3xl:h-full @3xl:grid-cols-[3fr_2fr] @3xl:grid-rows-1">
      <div role="group" aria-label="Questions" tabIndex={0} className={`${COLUMN} relative -outline-offset-2`}>
        {checkpoint && mayAnswer ? (
          <QuestionsForm key={checkpoint.id} checkpoint={checkpoint} interview={interview} />
        ) : (
          <Transcript interview={interview} thinking={run.stage === "interview" && run.status === "running"} />
        )}
      </div>
      <Requirements interview={interview} className={`${COLUMN} @max-3xl:border-t @3xl:border-l`} />
    </div>
  );
}

function Transcript({ interview, thinking }: { interview: Interview; thinking: boolean }): ReactNode {
  const { answered, questions } = interview;
  return (
    <>
      <PanelHeader title="Questions" />
      <AnsweredQuestions answered={answered} />
      {questions.map((question, index) => (
        <OpenQuestion key={index} number={answered.length + index + 1} question={question} answered={false}>
          <p className="text-detail text-text-2 wrap-anywhere">
            <span className="text-accent font-medium">Recommended:</span> {question.recommendation}
          </p>
        </OpenQuestion>
      ))}
      {thinking && (
        <p role="status" className="text-text-2 flex items-center gap-2.5 p-4">
          <ProgressMark state="live" /> Reading the answers, to see whether anything is still open.
        </p>
      )}
      {answered.length + questions.length === 0 && (
        <Empty icon={MessageCircleQuestion} title="Nothing needed asking" className="flex-1">
          The brief and the repository said enough.
        </Empty>
      )}
    </>
  );
}
