import { type FormEvent, type ReactNode, useId, useState } from "react";
import { MAX_MESSAGE_LENGTH } from "@/lib/contracts/runs";
import { Button } from "../button";
import { TextArea } from "../field";
import { Option } from "../option";
import type { Answering } from "./answering";
import { submitOnEnter } from "./submit-on-enter";

export function ChoiceForm({ checkpoint, busy, onAnswer }: Answering): ReactNode {
  const { type, question, options, recommendation } = checkpoint;
  const name = useId();
  const recommended = options.find((option) => option === recommendation);
  const [chosen, setChosen] = useState(recommended);
  const [text, setText] = useState("");
  const takesOwnWords = type !== "stuck" && type !== "environment";
  const inOwnWords = takesOwnWords && chosen === undefined;
  const ready = chosen !== undefined || (inOwnWords && text.trim() !== "");

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (ready && !busy) onAnswer({ decision: "answer", option: chosen, text: text.trim() || undefined });
  }

  return (
    <form className="space-y-2" onSubmit={submit}>
      {!recommended && recommendation && (
        <p className="text-detail text-text-2 wrap-anywhere">
          <span className="text-accent font-medium">Recommended:</span> {recommendation}
        </p>
      )}
      {options.length > 0 && (
        <div role="radiogroup" aria-label={question} className="grid gap-1.5 @lg:grid-cols-2 @3xl:grid-cols-3">
          {options.map((option) => (
            <Option
              key={option}
              name={name}
              label={option}
              recommended={option === recommended}
              checked={option === chosen}
              onChange={() => setChosen(option)}
            />
          ))}
          {takesOwnWords && (
            <Option name={name} label="Something else" checked={inOwnWords} onChange={() => setChosen(undefined)} />
          )}
        </div>
      )}
      <div className="flex flex-col gap-2 @lg:flex-row">
        <TextArea
          hideLabel
          label={inOwnWords ? "Your answer" : "Guidance"}
          placeholder={inOwnWords ? "Answer in your own words" : "Add guidance, if you like"}
          className="flex-1 [&_textarea]:field-sizing-content [&_textarea]:max-h-40"
          rows={1}
          maxLength={MAX_MESSAGE_LENGTH}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <Button type="submit" variant="primary" className="@lg:w-28" busy={busy} disabled={!ready}>
          Answer
        </Button>
      </div>
    </form>
  );
}
