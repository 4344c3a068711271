import Link from "next/link";
import type { ReactNode } from "react";
import { ButtonLink } from "@/app/_ui/button";
import { formatMoney } from "@/app/_ui/format";
import { ProgressMark } from "@/app/_ui/marks";
import { Tag } from "@/app/_ui/tag";
import type { PartView } from "@/lib/contracts/parts";
import { partsListed } from "@/lib/core/parts/manifest";
import { partOfId } from "@/lib/core/parts/part-ids";
import { counted, shortCommit } from "@/lib/core/text";
import { Disclosure } from "../_run/disclosure";
import { useRun } from "../_run/run-context";
import { partWords } from "./part-words";
import { SectionList } from "./section-list";

export function PartRow({ part, open }: { part: PartView; open: boolean }): ReactNode {
  const { number, title, runId, progress, summary, sections } = part;
  const { label, tone, mark } = partWords(part);
  const sentence = progress?.sentence ?? summary;
  return (
    <li aria-label={`Part ${number}`} className="flex gap-2.5 border-b px-4 py-3">
      <ProgressMark state={mark} className="mt-0.5" />
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
          <h2 className="min-w-0 font-medium wrap-anywhere">
            <span className="text-text-3 mr-1.5 font-normal">{number}.</span>
            {runId ? (
              <Link href={`/runs/${runId}`} className="link">
                {title}
              </Link>
            ) : (
              title
            )}
          </h2>
          <Tag tone={tone}>{label}</Tag>
        </div>
        {sentence && <p className="text-text-2 wrap-anywhere">{sentence}</p>}
        <Figures {...part} />
        {progress?.status === "waiting" && (
          <ButtonLink variant="primary" size="small" href={`/runs/${runId}`}>
            Answer in part {number}
          </ButtonLink>
        )}
        <Disclosure
          openAtFirst={open}
          summaryClassName="text-detail text-text-3 hover:text-text min-h-6"
          summary={sections.length > 1 ? `Its ${sections.length} sections` : "Its text"}
        >
          <SectionList numbers={sections} />
        </Disclosure>
      </div>
    </li>
  );
}

function Figures({ number, dependsOn, commit, runId, usage }: PartView): ReactNode {
  const criteria = useRun().criteria.filter(({ id }) => partOfId(id) === number);
  const passing = criteria.filter(({ verdict }) => verdict === "pass").length;
  const figures = [
    dependsOn.length > 0 && `Needs ${partsListed(dependsOn)}`,
    criteria.length > 0 && `${passing} of ${counted(criteria.length, "criterion", "criteria")} proven`,
    runId && `${formatMoney(usage.usd)} spent`,
    commit && `Delivered at ${shortCommit(commit)}`,
  ].filter(Boolean);
  return figures.length > 0 && <p className="text-detail text-text-3">{figures.join(" · ")}</p>;
}
