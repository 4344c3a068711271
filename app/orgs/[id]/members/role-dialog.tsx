import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogSubmit } from "@/app/_ui/dialog";
import { Form, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { useRefresh } from "@/app/_ui/use-refresh";
import { memberChangeSchema, type MemberView } from "@/lib/contracts/members";
import type { MemberRole } from "@/lib/contracts/words";
import { RoleSelect } from "./role-select";

interface RoleDialogProps {
  orgId: string;
  member: MemberView;
  roles: MemberRole[];
}

/** Not a select in the row, where an arrow key would make someone an owner or void their approvals. */
export function RoleDialog({ orgId, member, roles }: RoleDialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  const refresh = useRefresh(queries.organisation(orgId), queries.account());
  const { submit, busy, error } = useSubmission(memberChangeSchema, async (change) => {
    await api.changeMember(orgId, member.id, change);
    setOpen(false);
    await refresh();
  });
  const trigger = (
    <Button size="small" aria-label={`Change role of ${member.name}`}>
      Change role
    </Button>
  );
  return (
    <Dialog trigger={trigger} title={`Change the role of ${member.name}`} open={open} onOpenChange={setOpen}>
      <Form onSubmit={submit}>
        <RoleSelect roles={roles} initial={member.role} />
        <DialogSubmit error={error} busy={busy}>
          Save
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}
