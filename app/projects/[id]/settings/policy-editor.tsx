import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Select } from "@/app/_ui/field";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import type { MemberView } from "@/lib/contracts/members";
import { type ApprovalPolicy, MAX_APPROVALS } from "@/lib/contracts/projects";
import { eligibleApprovers } from "@/lib/core/checkpoints/votes";
import { can } from "@/lib/core/permissions";
import { counted } from "@/lib/core/text";

interface PolicyProps {
  policy: ApprovalPolicy;
  /** Why the choice of people was refused. */
  problem?: string;
  onChange: (change: Partial<ApprovalPolicy>) => void;
}

export function PolicyEditor({ orgId, ...props }: PolicyProps & { orgId: string }): ReactNode {
  const members = useQuery(queries.members(orgId));
  return <Loaded query={members}>{(all) => <PolicyFields members={all} {...props} />}</Loaded>;
}

function PolicyFields({
  members,
  policy,
  problem,
  onChange: change,
}: PolicyProps & { members: MemberView[] }): ReactNode {
  const { required, from, starterCounts } = policy;
  const voters = members.filter(({ role }) => can(role, "checkpoint.answer"));
  const counting = eligibleApprovers({ ...policy, starterCounts: true }, members, "");
  const warning = warningFor(policy, counting.length);

  return (
    <div className="space-y-3">
      <div className="grid gap-3 sm:grid-cols-[160px_240px]">
        <Select
          label="Approvals needed"
          value={required}
          onChange={({ target }) => change({ required: Number(target.value) })}
        >
          {Array.from({ length: MAX_APPROVALS }, (_, index) => (
            <option key={index}>{index + 1}</option>
          ))}
        </Select>
        <Select
          label="Who may approve"
          error={problem}
          value={Array.isArray(from) ? "named" : from}
          onChange={({ target: { value } }) =>
            change({ from: value === "members" || value === "admins" ? value : counting })
          }
        >
          <option value="members">Any member</option>
          <option value="admins">Admins and owners</option>
          <option value="named">Chosen people</option>
        </Select>
      </div>
      {Array.isArray(from) && (
        <div role="group" aria-label="Chosen people" className="rounded-card bg-sunken grid gap-1 border px-3 py-2">
          {voters.map(({ id, name, email }) => (
            <Tick
              key={id}
              checked={counting.includes(id)}
              onChange={(chosen) => change({ from: chosen ? [...counting, id] : counting.filter((one) => one !== id) })}
            >
              {name} <span className="text-text-3">{email}</span>
            </Tick>
          ))}
        </div>
      )}
      <Tick checked={starterCounts} onChange={(counts) => change({ starterCounts: counts })}>
        Whoever started a run may approve it
      </Tick>
      <div role="status">
        {warning && <p className="rounded-card bg-person-soft text-person px-3 py-2">{warning}</p>}
      </div>
    </div>
  );
}

function warningFor({ required, starterCounts }: ApprovalPolicy, people: number): string | null {
  if (people < required) {
    return `This cannot be met: it asks for ${counted(required, "approval")}, and ${counted(people, "person counts", "people count")}. Runs will wait until that changes.`;
  }
  return !starterCounts && people === required
    ? "This cannot be met for a run that one of the approvers starts, since too few others are left."
    : null;
}

function Tick(props: { checked: boolean; onChange: (checked: boolean) => void; children: ReactNode }): ReactNode {
  return (
    <label className="flex min-h-6 cursor-pointer items-center gap-2">
      <input
        type="checkbox"
        className="accent-accent size-3.5 shrink-0"
        checked={props.checked}
        onChange={({ target }) => props.onChange(target.checked)}
      />
      <span className="min-w-0 wrap-anywhere">{props.children}</span>
    </label>
  );
}
