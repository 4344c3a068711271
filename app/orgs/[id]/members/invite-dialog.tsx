import { TriangleAlert, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyBlock } from "@/app/_ui/copy-button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { InlineError } from "@/app/_ui/states";
import { useRefresh } from "@/app/_ui/use-refresh";
import { INVITATION_DAYS, type IssuedInvitation, newInvitationSchema } from "@/lib/contracts/members";
import type { MemberRole } from "@/lib/contracts/words";
import { RoleSelect } from "./role-select";

interface InviteProps {
  orgId: string;
  roles: MemberRole[];
  hasMail: boolean;
}

export function InviteDialog(props: InviteProps): ReactNode {
  const trigger = (
    <Button variant="primary" icon={UserPlus}>
      Invite
    </Button>
  );
  return (
    <Dialog
      trigger={trigger}
      title="Invite someone"
      description={`The link works once, for ${INVITATION_DAYS} days, and only for their address.`}
    >
      <Invite {...props} />
    </Dialog>
  );
}

/** The link lives in this component alone, so closing the dialog forgets it. */
function Invite({ orgId, roles, hasMail }: InviteProps): ReactNode {
  const [issued, setIssued] = useState<IssuedInvitation>();
  const refresh = useRefresh(queries.invitations(orgId));
  const { submit, busy, problems, error } = useSubmission(newInvitationSchema, async (invitation) => {
    setIssued(await api.invite(orgId, invitation));
    await refresh();
  });

  if (issued) return <Issued {...issued} />;
  return (
    <Form onSubmit={(fields) => submit({ ...fields, mail: "mail" in fields })}>
      <div className="grid gap-4">
        <Field label="Email" name="email" type="email" autoComplete="off" required error={problems.email} />
        <RoleSelect roles={roles} initial="member" />
        {hasMail && (
          <label className="flex items-center gap-2">
            <input type="checkbox" name="mail" defaultChecked className="accent-accent size-4" />
            Send them the link
          </label>
        )}
        <InlineError error={error} />
      </div>
      <DialogActions>
        <Button type="submit" variant="primary" busy={busy}>
          Make invitation
        </Button>
      </DialogActions>
    </Form>
  );
}

function Issued({ email, url, mailed, warnings }: IssuedInvitation): ReactNode {
  return (
    <>
      <p role="status" className="mb-2 font-medium wrap-anywhere">
        {mailed ? `A mail is on its way to ${email}. You can also pass this link on.` : `Pass this link to ${email}.`}{" "}
        It is not shown again.
      </p>
      <CopyBlock text={url} label="Copy the link" />
      {warnings.map((warning) => (
        <p key={warning} className="rounded-card bg-person-soft text-person mt-3 flex gap-2 px-3 py-2">
          <TriangleAlert size={14} className="mt-0.75" />
          <span className="min-w-0 wrap-anywhere">{warning}</span>
        </p>
      ))}
      <DialogActions dismiss="Done" />
    </>
  );
}
