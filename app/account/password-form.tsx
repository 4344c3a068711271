import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { SettingsForm } from "@/app/_shell/settings-form";
import { api } from "@/app/_ui/api";
import { Field } from "@/app/_ui/field";
import { useSubmission } from "@/app/_ui/form";
import { NewPasswordField } from "@/app/_ui/new-password-field";
import { passwordChangeSchema } from "@/lib/contracts/accounts";

export function PasswordForm({ email }: { email: string }): ReactNode {
  // A new key empties the fields.
  const [changes, setChanges] = useState(0);
  const submission = useSubmission(passwordChangeSchema, async (change) => {
    await api.changePassword(change);
    setChanges((count) => count + 1);
    toast.success("Your password is changed, and your other sign-ins have ended.");
  });
  return (
    <SettingsForm key={changes} submission={submission}>
      <input hidden readOnly autoComplete="username" value={email} />
      <Field
        label="Current password"
        name="currentPassword"
        type="password"
        autoComplete="current-password"
        required
        error={submission.problems.currentPassword}
        className="max-w-sm"
      />
      <NewPasswordField label="New password" error={submission.problems.password} className="max-w-sm" />
    </SettingsForm>
  );
}
