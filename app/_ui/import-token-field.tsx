import type { ReactNode } from "react";
import { Field } from "./field";

interface ImportTokenFieldProps {
  value: string;
  onChange: (token: string) => void;
  placeholder?: string;
  error?: string;
}

export function ImportTokenField({ onChange, ...field }: ImportTokenFieldProps): ReactNode {
  return (
    <Field
      label="Access token"
      type="password"
      autoComplete="off"
      placeholder="Only for a private repository"
      hint="Read access is enough, except for pull requests. It is stored encrypted, and no agent sees it. If your host minds the user name, write name:token."
      onChange={(event) => onChange(event.target.value)}
      {...field}
    />
  );
}
