import type { FormEvent, ReactNode } from "react";
import type { Budget, RunView } from "@/lib/contracts/runs";
import { Button } from "../button";
import { Field } from "../field";

interface BudgetFormProps {
  suggested: RunView["budget"];
  /** The words on the button. */
  action: string;
  variant?: "primary" | "plain";
  busy: boolean;
  onSubmit: (budget: Budget) => void;
}

export function BudgetForm({ suggested, action, variant = "primary", busy, onSubmit }: BudgetFormProps): ReactNode {
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const tokens = fields.get("tokens");
    if (!busy) onSubmit({ usd: Number(fields.get("usd")), tokens: tokens ? Number(tokens) : undefined });
  }

  return (
    <form className="flex flex-wrap items-end gap-2" onSubmit={submit}>
      <Field
        required
        label="Budget in dollars"
        name="usd"
        type="number"
        min={0}
        step="any"
        defaultValue={suggested.usd}
        className="w-28"
      />
      {suggested.tokens !== null && (
        <Field
          required
          label="Budget in tokens"
          name="tokens"
          type="number"
          min={1}
          defaultValue={suggested.tokens}
          className="w-32"
        />
      )}
      <Button type="submit" variant={variant} busy={busy}>
        {action}
      </Button>
    </form>
  );
}
