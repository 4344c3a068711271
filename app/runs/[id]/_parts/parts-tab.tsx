import { Info, ListOrdered, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/states";
import type { ManifestView } from "@/lib/contracts/parts";
import { ApprovalBar } from "../_approval/approval";
import { type Edit, useEdit } from "../_approval/use-edit";
import { Disclosure } from "../_run/disclosure";
import { useRun } from "../_run/run-context";
import { SECTION_HEADING } from "../_run/section-heading";
import { TabTools } from "../_run/tab-tools";
import { hasEnded } from "../_run/words";
import { AdvanceApproval } from "./advance-approval";
import { draftOf, type PartDraft } from "./part-drafts";
import { PartRow } from "./part-row";
import { ORIGINS } from "./part-words";
import { PartsEditor } from "./parts-editor";
import { SectionList } from "./section-list";
import { useSections } from "./sections-query";

export function PartsTab(): ReactNode {
  const run = useRun();
  const edit = useEdit<PartDraft[]>("parts");
  const { manifest } = run;
  if (!manifest) return null;
  if (edit.value) return <PartsEditor edit={edit} draft={edit.value} decomposed={manifest.origin === "decomposed"} />;

  const approval = run.checkpoints.find(({ status, editable }) => status === "open" && editable.includes("parts"));
  if (run.stage === "plan" && !approval) return <BeingMade ended={hasEnded(run)} />;
  const { parts, context, notice, origin, approvers } = manifest;
  const unplanned = parts.some(({ status }) => status === "pending" || status === "active");
  return (
    <div className="flex min-h-full flex-col">
      {edit.checkpoint && <EditButton edit={edit} manifest={manifest} />}
      <p className={`${SECTION_HEADING} py-1.5`}>
        {ORIGINS[notice && origin === "grouped" ? "split" : origin]} Each part is a run of its own, and they run one at
        a time.
      </p>
      {notice && (
        <p role="note" className="text-text-2 flex gap-2 border-b px-4 py-3 wrap-anywhere">
          <Info size={14} className="mt-0.75 shrink-0" /> {notice}
        </p>
      )}
      {run.autonomy === "standard" && unplanned && !hasEnded(run) && <AdvanceApproval approvers={approvers} />}
      <ol aria-label="Parts">
        {parts.map((part) => (
          <PartRow key={part.number} part={part} open={approval !== undefined} />
        ))}
      </ol>
      {context.length > 0 && (
        <Disclosure
          openAtFirst={approval !== undefined}
          summaryClassName={SECTION_HEADING}
          summary={<span className="flex-1">Sections that are context for every part</span>}
        >
          <div className="border-b px-4 py-2">
            <SectionList numbers={context} />
          </div>
        </Disclosure>
      )}
      {approval && <ApprovalBar key={approval.id} checkpoint={approval} />}
    </div>
  );
}

function EditButton({ edit, manifest }: { edit: Edit<PartDraft[]>; manifest: ManifestView }): ReactNode {
  const sections = useSections().data;
  return (
    <TabTools>
      <Button
        size="small"
        icon={Pencil}
        disabled={!sections}
        onClick={() => sections && edit.change(draftOf(manifest, sections))}
      >
        Edit the parts
      </Button>
    </TabTools>
  );
}

function BeingMade({ ended }: { ended: boolean }): ReactNode {
  return (
    <Empty
      icon={ListOrdered}
      title={ended ? "No part was begun" : "An agent is working out the parts"}
      className="h-full"
    >
      {ended ? "The run ended before its parts were settled." : "They appear here when it is done."}
    </Empty>
  );
}
