import { useQuery } from "@tanstack/react-query";
import { Activity } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Select } from "@/app/_ui/field";
import { Markdown } from "@/app/_ui/markdown";
import { Segmented } from "@/app/_ui/segmented";
import { Loaded } from "@/app/_ui/states";
import type { CardView, TryDetail } from "@/lib/contracts/boards";
import type { ChangesView } from "@/lib/contracts/run-records";
import { LineCounts } from "../_changes/file-change";
import { Patch } from "../_changes/patch";
import { Disclosure } from "../_run/disclosure";
import { Facts } from "../_run/facts";
import { Output } from "../_run/output";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { goTo } from "../_run/use-address";

const PARTS = [
  { value: "output", label: "Output" },
  { value: "diff", label: "Diff" },
  { value: "prompt", label: "Prompt" },
] as const;
type Part = (typeof PARTS)[number]["value"];

const FILES_OPEN_AT_FIRST = 10;

/** Under a long board, a card would otherwise open out of sight. */
const reveal = (heading: HTMLElement | null): void => void heading?.scrollIntoView({ block: "nearest" });

export function CardDetails({ card: { name, sections, paths, tries } }: { card: CardView }): ReactNode {
  const [picked, pick] = useState<string>();
  const [part, setPart] = useState<Part>("output");
  const shown = tries.find(({ phaseId }) => phaseId === picked) ?? tries.at(-1);
  if (!shown) return null;

  return (
    <section aria-label={name} className="space-y-3 border-b p-4">
      <div ref={reveal} className="flex flex-wrap items-center gap-2">
        <h2 className="text-heading mr-auto font-semibold wrap-anywhere">{name}</h2>
        {tries.length > 1 && (
          <Select
            hideLabel
            label="Try"
            className="text-detail [&_select]:h-7"
            value={shown.phaseId}
            onChange={({ target }) => pick(target.value)}
          >
            {tries.map(({ phaseId }, index) => (
              <option key={phaseId} value={phaseId}>
                Try {index + 1}
              </option>
            ))}
          </Select>
        )}
        <Button size="small" icon={Activity} onClick={() => goTo({ tab: "activity", phase: shown.phaseId })}>
          Read its activity
        </Button>
      </div>
      <Facts
        facts={{
          Sections: sections.join(", "),
          "Allowed paths": paths.join(", "),
          "It says": shown.summary,
          "Not taken": shown.setback,
        }}
      />
      <Segmented label="What to read" options={PARTS} value={part} onChange={setPart} />
      <TryPart phaseId={shown.phaseId} part={part} />
    </section>
  );
}

function TryPart({ phaseId, part }: { phaseId: string; part: Part }): ReactNode {
  const query = useQuery(runQueries.roleTry(useRun().id, phaseId));
  return <Loaded query={query}>{(detail) => contentOf(detail, part) || <Nothing part={part} />}</Loaded>;
}

function contentOf({ output, changes, prompts }: TryDetail, part: Part): ReactNode {
  if (part === "output") return output && <Markdown>{output}</Markdown>;
  if (part === "diff") return changes && <Changes {...changes} />;
  return (
    prompts.length > 0 &&
    prompts.map((prompt, index) => (
      <Output key={index} className="max-h-96">
        {prompt}
      </Output>
    ))
  );
}

function Nothing({ part }: { part: Part }): ReactNode {
  return <p className="text-text-3">There is no {part} to read.</p>;
}

function Changes({ files, ...ends }: ChangesView): ReactNode {
  return (
    <div className="rounded-card divide-y overflow-hidden border">
      {files.map((file) => (
        <Disclosure
          key={file.path}
          openAtFirst={files.length <= FILES_OPEN_AT_FIRST}
          summaryClassName="bg-sunken min-h-8 px-3"
          summary={
            <>
              <span className="mono mr-auto wrap-anywhere">
                {file.oldPath && <span className="text-text-3">{file.oldPath} → </span>}
                {file.path}
              </span>
              <LineCounts {...file} />
            </>
          }
        >
          {file.patch ? (
            <Patch readOnly file={file} threads={[]} {...ends} />
          ) : (
            <p className="text-text-3 px-3 py-2">It has no lines to show here. The download holds the whole diff.</p>
          )}
        </Disclosure>
      ))}
    </div>
  );
}
