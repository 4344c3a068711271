import { useQuery } from "@tanstack/react-query";
import { Mail } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { formatDate } from "@/app/_ui/format";
import { queries } from "@/app/_ui/queries";
import { ROLE_NAMES } from "@/app/_ui/roles";
import { Empty, Loaded } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { InvitationView } from "@/lib/contracts/members";

export function InvitationList({ orgId }: { orgId: string }): ReactNode {
  const invitations = useQuery(queries.invitations(orgId));
  return (
    <Card>
      <Loaded query={invitations}>
        {(loaded) =>
          loaded.length === 0 ? (
            <Empty icon={Mail} title="No open invitations">
              An invitation is listed here until it is accepted.
            </Empty>
          ) : (
            <ul className="divide-y">
              {loaded.map((invitation) => (
                <InvitationRow key={invitation.id} orgId={orgId} invitation={invitation} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function InvitationRow({ orgId, invitation }: { orgId: string; invitation: InvitationView }): ReactNode {
  const { id, email, role, invitedBy, expiresAt, expired } = invitation;
  const refresh = useRefresh(queries.invitations(orgId));
  return (
    <li className="flex items-center gap-4 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          <span className="truncate">{email}</span>
          <Tag>{ROLE_NAMES[role]}</Tag>
          {expired && <Tag tone="person">Expired</Tag>}
        </p>
        <p className="text-detail text-text-3 wrap-anywhere">
          From {invitedBy}, {expired ? "expired" : "expires"} {formatDate(expiresAt)}
        </p>
      </div>
      <Confirm
        trigger={
          <Button size="small" aria-label={`Revoke the invitation of ${email}`}>
            Revoke
          </Button>
        }
        title={`Revoke the invitation of ${email}?`}
        description="Its link stops working at once."
        action="Revoke invitation"
        onConfirm={() => api.revokeInvitation(orgId, id).then(refresh)}
      />
    </li>
  );
}
