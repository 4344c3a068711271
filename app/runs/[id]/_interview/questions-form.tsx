import { ArrowRight, CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { useDraft } from "@/app/_ui/brief/use-draft";
import { Button } from "@/app/_ui/button";
import { answerOf, type Choices, interviewAnswer } from "@/app/_ui/checkpoint/interview-answers";
import { QuestionOptions } from "@/app/_ui/checkpoint/question-options";
import { submitOnEnter } from "@/app/_ui/checkpoint/submit-on-enter";
import { useAnswer } from "@/app/_ui/checkpoint/use-answer";
import { TextArea } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { PanelHeader } from "@/app/_ui/panel";
import { InlineError } from "@/app/_ui/states";
import type { Interview } from "@/lib/contracts/intake";
import { type CheckpointView, MAX_MESSAGE_LENGTH } from "@/lib/contracts/runs";
import { useRun } from "../_run/run-context";
import { AnsweredQuestions } from "./answered-questions";
import { OpenQuestion } from "./open-question";

const draftSchema = z.object({ choices: z.custom<Choices>(), text: z.string() });

export function QuestionsForm(props: { checkpoint: CheckpointView; interview: Interview }): ReactNode {
  const { questions, answered } = props.interview;
  const run = useRun();
  const { mutate, isPending, error } = useAnswer(props.checkpoint, run.id, run.orgId);
  const { value, change } = useDraft(`interview:${props.checkpoint.id}`, draftSchema, { choices: {}, text: "" });
  const { choices, text } = value;
  const answer = interviewAnswer(questions, choices, text);
  const isAnswered = (index: number): boolean => answerOf(choices[index]) !== null;
  const count = answered.length + questions.filter((_, index) => isAnswered(index)).length;

  return (
    <Form className="flex flex-1 flex-col" onSubmit={() => answer && !isPending && mutate(answer)}>
      <PanelHeader title="Questions" detail={`${count} of ${answered.length + questions.length} answered`}>
        <Button
          size="small"
          icon={CheckCheck}
          disabled={isPending}
          onClick={() => mutate({ decision: "approve", text: text.trim() || undefined })}
        >
          Accept all recommendations
        </Button>
      </PanelHeader>
      <AnsweredQuestions answered={answered} />
      {questions.map((question, index) => (
        <OpenQuestion key={index} number={answered.length + index + 1} question={question} answered={isAnswered(index)}>
          <QuestionOptions
            question={question}
            choice={choices[index]}
            onChange={(choice) => change({ choices: { ...choices, [index]: choice } })}
          />
        </OpenQuestion>
      ))}
      <div className="bg-sunken sticky bottom-0 mt-auto space-y-2 border-t px-4 py-3">
        <InlineError error={error} />
        <div className="flex flex-wrap items-end justify-end gap-2">
          <TextArea
            hideLabel
            label="Anything else"
            placeholder="Add anything else, or correct an assumption"
            className="flex-1 basis-72 [&_textarea]:field-sizing-content [&_textarea]:max-h-40 [&_textarea]:resize-none"
            rows={1}
            maxLength={MAX_MESSAGE_LENGTH}
            value={text}
            onChange={({ target }) => change({ text: target.value })}
            onKeyDown={submitOnEnter}
          />
          <Button type="submit" variant="primary" icon={ArrowRight} busy={isPending} disabled={!answer}>
            Send the answers
          </Button>
        </div>
      </div>
    </Form>
  );
}
