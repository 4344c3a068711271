import type { ComponentProps, ReactNode } from "react";
import { MIN_PASSWORD_LENGTH } from "@/lib/contracts/accounts";
import { Field } from "./field";

export function NewPasswordField(props: ComponentProps<typeof Field>): ReactNode {
  return (
    <Field
      name="password"
      type="password"
      autoComplete="new-password"
      required
      hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
      {...props}
    />
  );
}
