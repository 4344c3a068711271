import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useState } from "react";
import type { ZodType } from "zod";

export type Fields = Partial<Record<string, string>>;

interface FormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  onSubmit: (fields: Fields) => void;
}

/** Posts if the browser ever submits it by itself, so that no password or key ends up in an address. */
export function Form({ onSubmit, ...rest }: FormProps): ReactNode {
  return (
    <form
      method="post"
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
      }}
    />
  );
}

export interface Submission {
  submit: (input: unknown) => void;
  busy: boolean;
  /** What the schema refused, by dotted path. */
  problems: Fields;
  /** What the server refused. */
  error: unknown;
}

/** Checks input against the API's own schema, and sends it only if it fits. */
export function useSubmission<Value>(schema: ZodType<Value>, send: (value: Value) => Promise<unknown>): Submission {
  const [problems, setProblems] = useState<Fields>({});
  const { mutate, reset, isPending, error } = useMutation({ mutationFn: send, gcTime: 0 });

  function submit(input: unknown): void {
    if (isPending) return;
    const result = schema.safeParse(input);
    setProblems(Object.fromEntries(result.error?.issues.map(({ path, message }) => [path.join("."), message]) ?? []));
    if (result.success) mutate(result.data);
    else reset();
  }

  return { submit, busy: isPending, problems, error };
}

/** An empty number field means "not given", never zero. */
export function optionalNumber(field: string | undefined): number | undefined {
  return field ? Number(field) : undefined;
}
