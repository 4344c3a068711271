import clsx from "clsx";
import { CircleAlert } from "lucide-react";
import { type ReactNode, useId, useRef } from "react";
import type { Problem } from "@/lib/core/workflows/pipeline/definition/source";

interface SourceAreaProps {
  source: string;
  problems: Problem[];
  onChange: (source: string) => void;
}

/** The definition with its lines numbered, and under it what is wrong, each leading to its line. */
export function SourceArea({ source, problems, onChange }: SourceAreaProps): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const numbers = useRef<HTMLDivElement>(null);
  const problemsId = useId();
  const lines = source.split("\n");

  function goToLine(line: number): void {
    const start = lines.slice(0, line - 1).reduce((offset, { length }) => offset + length + 1, 0);
    area.current?.focus({ preventScroll: true });
    area.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    numbers.current?.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className="flex h-128 min-w-0 flex-col">
      <div className="has-focus:focus-edge min-h-0 flex-1 overflow-y-auto">
        <div className="mono flex min-h-full leading-5">
          <div ref={numbers} aria-hidden className="text-text-3 shrink-0 border-r py-2 text-right select-none">
            {lines.map((_, index) => (
              <div
                key={index}
                className={clsx(
                  "min-w-10 px-2",
                  problems.some(({ line }) => line === index + 1) && "bg-failed-soft text-failed",
                )}
              >
                {index + 1}
              </div>
            ))}
          </div>
          <textarea
            ref={area}
            aria-label="Definition, in YAML or JSON"
            aria-describedby={problemsId}
            aria-invalid={problems.length > 0}
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            rows={lines.length + 1}
            value={source}
            onChange={({ target }) => onChange(target.value)}
            className="min-w-0 flex-1 resize-none overflow-y-hidden px-3 py-2 leading-5 outline-hidden"
          />
        </div>
      </div>
      <div id={problemsId} role="status" className="bg-failed-soft max-h-36 shrink-0 overflow-y-auto">
        {problems.map(({ line, message }, index) => (
          <button
            key={index}
            type="button"
            className="text-detail text-failed flex w-full gap-2 px-3 py-1.5 text-left -outline-offset-2"
            onClick={() => goToLine(line)}
          >
            <CircleAlert size={14} className="mt-0.5" />
            <span className="min-w-0 wrap-anywhere">
              <span className="font-medium">Line {line}:</span> {message}
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
