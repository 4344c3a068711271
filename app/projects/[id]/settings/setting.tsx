import type { ReactNode } from "react";

export function Setting(props: { title: string; description: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="text-heading font-semibold">{props.title}</legend>
      <p className="text-text-2 mb-2.5">{props.description}</p>
      {props.children}
    </fieldset>
  );
}
