import { useQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Question } from "@/lib/contracts/answers/gather";
import { api } from "../api";
import { Button } from "../button";
import { Form } from "../form";
import { Loaded } from "../states";
import type { Answering } from "./answering";
import { type Choices, interviewAnswer } from "./interview-answers";
import { QuestionOptions } from "./question-options";

/** The interview in little room. The run's page has it in full. */
export function InterviewForm({ runId, ...answering }: Answering & { runId: string }): ReactNode {
  const { checkpoint, busy, onAnswer } = answering;
  const [choosing, setChoosing] = useState(false);
  const questions = useQuery({
    queryKey: ["questions", checkpoint.id],
    queryFn: async () => (await api.getRun(runId)).interview?.questions ?? [],
    staleTime: Infinity,
    enabled: choosing,
  });
  return (
    <div className="space-y-3">
      {checkpoint.options.length > 1 && !choosing && (
        <p className="text-detail text-text-2 wrap-anywhere">
          <span className="text-accent font-medium">Recommended:</span> {checkpoint.recommendation}
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        <Button
          variant={choosing ? "plain" : "primary"}
          icon={CheckCheck}
          busy={busy}
          onClick={() => onAnswer({ decision: "approve" })}
        >
          Accept all recommendations
        </Button>
        {!choosing && <Button onClick={() => setChoosing(true)}>Choose the answers</Button>}
      </div>
      {choosing && <Loaded query={questions}>{(data) => <Questions questions={data} {...answering} />}</Loaded>}
    </div>
  );
}

function Questions({ questions, busy, onAnswer }: Answering & { questions: Question[] }): ReactNode {
  const [choices, setChoices] = useState<Choices>({});
  const answer = interviewAnswer(questions, choices);
  return (
    <Form className="space-y-3" onSubmit={() => answer && !busy && onAnswer(answer)}>
      {questions.map((question, index) => (
        <div key={index} className="space-y-1.5">
          {questions.length > 1 && <p className="font-medium wrap-anywhere">{question.text}</p>}
          <QuestionOptions
            question={question}
            choice={choices[index]}
            onChange={(choice) => setChoices({ ...choices, [index]: choice })}
          />
        </div>
      ))}
      <Button type="submit" variant="primary" busy={busy} disabled={!answer}>
        Send the answers
      </Button>
    </Form>
  );
}
