import { type ReactNode, useId } from "react";
import type { Question } from "@/lib/contracts/answers/gather";
import { MAX_MESSAGE_LENGTH } from "@/lib/contracts/runs";
import { TextArea } from "../field";
import { Option } from "../option";
import { type Choice, optionsOf } from "./interview-answers";

interface QuestionOptionsProps {
  question: Question;
  choice: Choice | undefined;
  onChange: (choice: Choice) => void;
}

export function QuestionOptions({ question, choice, onChange }: QuestionOptionsProps): ReactNode {
  const name = useId();
  const ownWords = choice?.ownWords ?? "";
  return (
    <div role="radiogroup" aria-label={question.text} className="@container space-y-1.5">
      {optionsOf(question).map((option) => (
        <Option
          inline
          key={option}
          name={name}
          label={option}
          detail={question.consequences?.[question.options.indexOf(option)]}
          recommended={option === question.recommendation}
          checked={option === choice?.option}
          onChange={() => onChange({ option, ownWords })}
        />
      ))}
      <Option
        inline
        name={name}
        label="Something else"
        detail="Answer in your own words."
        checked={choice?.option === null}
        onChange={() => onChange({ option: null, ownWords })}
      />
      {choice?.option === null && (
        <TextArea
          hideLabel
          label="Your answer"
          placeholder="Your answer"
          rows={2}
          maxLength={MAX_MESSAGE_LENGTH}
          value={ownWords}
          onChange={({ target }) => onChange({ option: null, ownWords: target.value })}
        />
      )}
    </div>
  );
}
