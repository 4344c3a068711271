import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/app/_ui/field";

/** Password managers know an account by its "username". */
export function EmailField(props: Omit<ComponentProps<typeof Field>, "label">): ReactNode {
  return <Field label="Email" name="email" type="email" autoComplete="username" required {...props} />;
}
