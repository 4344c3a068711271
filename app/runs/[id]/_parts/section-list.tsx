import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { Loaded } from "@/app/_ui/states";
import type { SectionView } from "@/lib/contracts/parts";
import { Disclosure } from "../_run/disclosure";
import { useSections } from "./sections-query";

export function SectionList({ numbers }: { numbers: number[] }): ReactNode {
  return (
    <Loaded query={useSections()}>
      {(all) => {
        const sections = all.filter(({ number }) => numbers.includes(number));
        if (sections.length === 1 && sections[0]) return <SectionText {...sections[0]} />;
        return sections.map((section) => (
          <Disclosure
            key={section.number}
            summaryClassName="min-h-8"
            summary={<span className="min-w-0 wrap-anywhere">{section.title}</span>}
          >
            <SectionText {...section} />
          </Disclosure>
        ));
      }}
    </Loaded>
  );
}

function SectionText({ title, text, length }: SectionView): ReactNode {
  return (
    <div role="group" aria-label={title} tabIndex={0} className="text-text-2 max-h-72 overflow-y-auto border-l-2 pl-3">
      <Markdown className="[&_p]:whitespace-pre-line">{text}</Markdown>
      {length > text.length && (
        <p className="text-detail text-text-3 mt-2">
          This is the beginning of {length.toLocaleString("en")} characters.
        </p>
      )}
    </div>
  );
}
