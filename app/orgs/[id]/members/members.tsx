"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Card, NarrowPage, Section } from "@/app/_shell/page-parts";
import { queries } from "@/app/_ui/queries";
import { ROLE_POWERS } from "@/app/_ui/roles";
import { Loaded } from "@/app/_ui/states";
import { memberRoleSchema } from "@/lib/contracts/words";
import { canAssign } from "@/lib/core/permissions";
import { InvitationList } from "./invitation-list";
import { InviteDialog } from "./invite-dialog";
import { MemberRow } from "./member-row";

export function Members({ orgId, hasMail }: { orgId: string; hasMail: boolean }): ReactNode {
  const members = useQuery(queries.members(orgId));
  const ownId = useQuery(queries.account()).data?.id;
  const ownRole = members.data?.find(({ id }) => id === ownId)?.role;
  const assignable = memberRoleSchema.options.filter((role) => ownRole && canAssign(ownRole, role));
  const owners = members.data?.filter(({ role }) => role === "owner").length;

  return (
    <NarrowPage
      title="Members"
      description="Everyone here sees all of the organisation’s projects and runs."
      actions={assignable.length > 0 && <InviteDialog orgId={orgId} roles={assignable} hasMail={hasMail} />}
    >
      <Card>
        <Loaded query={members}>
          {(loaded) => (
            <ul className="divide-y">
              {loaded.map((member) => (
                <MemberRow
                  key={member.id}
                  orgId={orgId}
                  member={member}
                  isSelf={member.id === ownId}
                  isOnlyOwner={member.role === "owner" && owners === 1}
                  assignable={assignable}
                />
              ))}
            </ul>
          )}
        </Loaded>
      </Card>
      {assignable.length > 0 && (
        <Section title="Invitations">
          <InvitationList orgId={orgId} />
        </Section>
      )}
      <Section title="Roles">
        <ul className="text-text-2 space-y-1">
          {memberRoleSchema.options.map((role) => (
            <li key={role}>{ROLE_POWERS[role]}</li>
          ))}
        </ul>
      </Section>
    </NarrowPage>
  );
}
