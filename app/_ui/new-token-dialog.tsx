import { type ReactNode, useState } from "react";
import { newTokenSchema } from "@/lib/contracts/accounts";
import { api } from "./api";
import { Dialog, DialogActions, DialogSubmit } from "./dialog";
import { Field } from "./field";
import { Form, useSubmission } from "./form";
import { queries } from "./queries";
import { ShownOnce } from "./shown-once";
import { TokenLimitFields, tokenOfFields } from "./token-limit-fields";
import { useRefresh } from "./use-refresh";

export function NewTokenDialog({ trigger }: { trigger: ReactNode }): ReactNode {
  return (
    <Dialog trigger={trigger} title="New personal token" description="It is your password for git, the API and MCP.">
      <NewToken />
    </Dialog>
  );
}

/** The token lives in this component alone, so closing the dialog forgets it. */
function NewToken(): ReactNode {
  const [token, setToken] = useState<string>();
  const refresh = useRefresh(queries.tokens());
  const { submit, busy, problems, error } = useSubmission(newTokenSchema, async (named) => {
    setToken((await api.createToken(named)).token);
    await refresh();
  });

  if (token) {
    return (
      <>
        <ShownOnce secret={token} label="Copy the token" />
        <DialogActions dismiss="Done" />
      </>
    );
  }
  return (
    <Form onSubmit={(fields) => submit(tokenOfFields(fields))}>
      <Field label="Token name" name="name" placeholder="Laptop" autoComplete="off" required error={problems.name} />
      <TokenLimitFields />
      <DialogSubmit error={error} busy={busy}>
        Make token
      </DialogSubmit>
    </Form>
  );
}
