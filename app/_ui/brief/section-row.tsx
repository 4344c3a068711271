import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ReactNode } from "react";
import { type Cut, cutSchema, MAX_PART_TITLE_LENGTH } from "@/lib/contracts/briefs";
import type { CutPart, CutSection } from "@/lib/core/briefs/apply-cuts";
import type { Outline } from "@/lib/core/briefs/outline";
import { Field, Select } from "../field";
import { Tag } from "../tag";
import { withRole, withTitle } from "./adjust-cuts";
import { formatCharacters } from "./characters";
import { SectionDetail } from "./section-detail";

interface SectionRowProps {
  section: CutSection;
  outline: Outline;
  cuts: Cut[];
  /** Where the next section starts. */
  endLine: number;
  /** The part that starts here, if one does, and its number. */
  part: CutPart | undefined;
  number: number;
  onChange: (cuts: Cut[]) => void;
}

const ROLES: Record<Cut["role"], string> = {
  part: "Starts a part",
  joined: "Joins the part above",
  context: "Context for every part",
};

export function SectionRow({ part, number, ...props }: SectionRowProps): ReactNode {
  const { section, cuts, onChange } = props;
  const { title, text, cut } = section;
  const isContext = cut.role === "context";
  return (
    <li className={clsx("px-4 py-1.5", isContext && "bg-sunken", cut.role !== "joined" && "border-t")}>
      {part && (
        <div className="flex items-center gap-2 py-1.5">
          <Tag>Part {number}</Tag>
          <Field
            label={`Title of part ${number}`}
            hideLabel
            small
            maxLength={MAX_PART_TITLE_LENGTH}
            placeholder={part.title}
            value={cut.title ?? part.title}
            onChange={({ target }) => onChange(withTitle(cuts, cut.line, target.value))}
            // Enter in a field would start the run.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            className="flex-1 font-medium"
          />
        </div>
      )}
      <Collapsible.Root>
        <div className="flex flex-wrap items-center gap-x-3">
          <Collapsible.Trigger className="group rounded-control text-text-2 hover:text-text flex h-8 min-w-0 flex-1 items-center gap-1.5 max-sm:basis-full">
            <ChevronRight size={14} className="group-aria-expanded:rotate-90" />
            <span className="truncate">{title}</span>
          </Collapsible.Trigger>
          <span className="text-detail text-text-3 tabular-nums max-sm:flex-1">{formatCharacters(text)}</span>
          <Select
            label={`Place of ${title}`}
            hideLabel
            value={part ? "part" : cut.role}
            onChange={({ target }) => onChange(withRole(cuts, cut.line, cutSchema.shape.role.parse(target.value)))}
            className="w-46"
          >
            {cutSchema.shape.role.options.map((role) => (
              <option key={role} value={role} disabled={role === "joined" && number === 1}>
                {ROLES[role]}
              </option>
            ))}
          </Select>
        </div>
        <Collapsible.Content>
          <SectionDetail {...props} />
        </Collapsible.Content>
      </Collapsible.Root>
    </li>
  );
}
