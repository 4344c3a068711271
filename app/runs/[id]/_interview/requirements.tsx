import clsx from "clsx";
import { Check, Compass, Eye, type LucideIcon, User } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { PanelHeader } from "@/app/_ui/panel";
import { Tag } from "@/app/_ui/tag";
import type { Interview } from "@/lib/contracts/intake";

export function Requirements({ interview, className }: { interview: Interview; className: string }): ReactNode {
  const { open, questions, hidden, unknown } = interview;
  return (
    <div role="group" aria-label="Requirements" tabIndex={0} className={clsx("-outline-offset-2", className)}>
      <PanelHeader title="Requirements as now understood" />
      <div className="divide-y">
        <Group icon={Check} title="Agreed" note="From the brief and answers" items={open} />
        <Group icon={User} title="Only you know" note="Yours to decide" items={questions.map(({ text }) => text)} />
        <Group icon={Eye} title="We noticed" note="Assumed unless you object" items={hidden} />
        <Group icon={Compass} title="Still to find out" note="The work will settle these" items={unknown} />
      </div>
    </div>
  );
}

function Group(props: { icon: LucideIcon; title: string; note: string; items: string[] }): ReactNode {
  const { icon: Icon, title, note, items } = props;
  return (
    <div className="p-4">
      <div className="flex flex-wrap items-center gap-x-2">
        <Icon size={15} className="text-text-2" />
        <h3 className="font-semibold">{title}</h3>
        <Tag>{items.length}</Tag>
        <span className="text-detail text-text-3 ml-auto">{items.length > 0 ? note : "Nothing"}</span>
      </div>
      <ul aria-label={title} className="marker:text-control mt-2 list-disc space-y-2 pl-5.75 empty:hidden">
        {items.map((item, index) => (
          <li key={index}>
            <Markdown>{item}</Markdown>
          </li>
        ))}
      </ul>
    </div>
  );
}
