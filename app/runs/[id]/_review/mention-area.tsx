import { useQuery } from "@tanstack/react-query";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { isComposing } from "@/app/_ui/checkpoint/submit-on-enter";
import { TextArea } from "@/app/_ui/field";
import { queries } from "@/app/_ui/queries";
import type { MemberView } from "@/lib/contracts/members";
import { MAX_COMMENT_LENGTH } from "@/lib/contracts/reviews";
import { mentionOf } from "@/lib/core/review/mentions";
import { useRun } from "../_run/run-context";

const MAX_SUGGESTIONS = 5;
const BEGUN_MENTION = /(?<![\p{L}\p{N}_])@([^\s@]*)$/u;

type MentionAreaProps = Omit<ComponentProps<typeof TextArea>, "value" | "onChange"> & {
  value: string;
  onChange: (value: string) => void;
};

/** A comment's text area. After an `@` it suggests members: the arrows choose one, and Enter or Tab takes it. */
export function MentionArea({ value, onChange, onKeyDown, ...rest }: MentionAreaProps): ReactNode {
  const { data: members = [] } = useQuery(queries.members(useRun().orgId));
  const listId = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const [steps, setSteps] = useState(0);
  const begun = BEGUN_MENTION.exec(value.slice(0, caret));
  const suggested = begun ? members.filter((member) => fits(member, begun[1] ?? "")).slice(0, MAX_SUGGESTIONS) : [];
  const active = suggested.at(steps % suggested.length);

  function take(member: MemberView): void {
    const before = `${value.slice(0, begun?.index)}${mentionOf(member, members)} `;
    flushSync(() => onChange(before + value.slice(caret)));
    area.current?.setSelectionRange(before.length, before.length);
    setCaret(0);
  }

  function onKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (isComposing(event)) return;
    const { key } = event;
    if (!active || !["ArrowDown", "ArrowUp", "Enter", "Tab", "Escape"].includes(key)) return onKeyDown?.(event);
    event.preventDefault();
    if (key === "Escape") setCaret(0);
    else if (key.startsWith("Arrow")) setSteps(steps + (key === "ArrowDown" ? 1 : -1));
    else take(active);
  }

  return (
    <div className="space-y-1">
      <TextArea
        hideLabel
        rows={2}
        className="[&_textarea]:field-sizing-content [&_textarea]:max-h-60 [&_textarea]:min-h-14"
        error={
          value.length > MAX_COMMENT_LENGTH ? `Too long by ${value.length - MAX_COMMENT_LENGTH} characters.` : undefined
        }
        {...rest}
        ref={area}
        aria-autocomplete="list"
        aria-controls={active && listId}
        aria-activedescendant={active && listId + active.id}
        value={value}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          setSteps(0);
        }}
        onBlur={() => setCaret(0)}
        onKeyDown={onKey}
      />
      {active && (
        <ul id={listId} role="listbox" aria-label="Members" className="rounded-card bg-surface shadow-panel border p-1">
          {suggested.map((member) => (
            <li
              key={member.id}
              id={listId + member.id}
              role="option"
              aria-selected={member === active}
              className="rounded-control aria-selected:bg-hover hover:bg-hover cursor-pointer truncate px-2 py-1"
              onMouseDown={(event) => {
                event.preventDefault();
                take(member);
              }}
            >
              {member.name} <span className="text-detail text-text-3">{member.email}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function fits({ name, email }: MemberView, typed: string): boolean {
  return [email, ...name.split(" ")].some((word) => word.toLowerCase().startsWith(typed.toLowerCase()));
}
