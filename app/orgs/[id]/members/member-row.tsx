import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { formatDate } from "@/app/_ui/format";
import { queries } from "@/app/_ui/queries";
import { ROLE_NAMES } from "@/app/_ui/roles";
import { Tag } from "@/app/_ui/tag";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { MemberView } from "@/lib/contracts/members";
import type { MemberRole } from "@/lib/contracts/words";
import { RoleDialog } from "./role-dialog";

interface MemberRowProps {
  orgId: string;
  member: MemberView;
  isSelf: boolean;
  isOnlyOwner: boolean;
  /** The roles that the reader may give and take. */
  assignable: MemberRole[];
}

export function MemberRow({ orgId, member, isSelf, isOnlyOwner, assignable }: MemberRowProps): ReactNode {
  const { id, name, email, role, joinedAt } = member;
  const refresh = useRefresh(queries.organisation(orgId));
  const mayChange = assignable.includes(role) && !isOnlyOwner;
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1 max-sm:basis-full">
        <p className="flex items-center gap-2 font-medium">
          <span className="truncate">{name}</span>
          <Tag>{ROLE_NAMES[role]}</Tag>
          {isSelf && <Tag tone="accent">You</Tag>}
        </p>
        <p className="text-detail text-text-3 wrap-anywhere">
          {email}, joined {formatDate(joinedAt)}
        </p>
      </div>
      {isOnlyOwner && isSelf && <p className="text-detail text-text-3">To leave, make someone else an owner.</p>}
      {mayChange && <RoleDialog orgId={orgId} member={member} roles={assignable} />}
      {isSelf && !isOnlyOwner && (
        <Confirm
          trigger={<Button size="small">Leave</Button>}
          title="Leave this organisation?"
          description="You lose its projects and runs at once. Coming back takes a new invitation."
          action="Leave organisation"
          onConfirm={() => api.removeMember(orgId, id).then(() => location.replace("/"))}
        />
      )}
      {!isSelf && mayChange && (
        <Confirm
          trigger={
            <Button size="small" aria-label={`Remove ${name}`}>
              Remove
            </Button>
          }
          title={`Remove ${name}?`}
          description="Their access ends at once, by token and git too. Their approvals on open checkpoints stop counting."
          action="Remove member"
          onConfirm={() => api.removeMember(orgId, id).then(refresh)}
        />
      )}
    </li>
  );
}
