import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { type Fields, Form, optionalNumber, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { InlineError } from "@/app/_ui/states";
import { TIERS } from "@/app/_ui/tiers";
import { useRefresh } from "@/app/_ui/use-refresh";
import { type ModelChoices, modelChoiceSchema, type ProviderView } from "@/lib/contracts/organisations";
import { type Tier, tierSchema, VENDOR_NAMES } from "@/lib/contracts/words";

const PRICES = [
  { name: "input", label: "Input", required: true },
  { name: "output", label: "Output", required: true },
  { name: "cacheRead", label: "Cache read", required: false },
  { name: "cacheWrite", label: "Cache write", required: false },
] as const;

interface ModelProps {
  orgId: string;
  provider: ProviderView;
  tier: Tier;
}

export function ModelDialog(props: ModelProps): ReactNode {
  const [open, setOpen] = useState(false);
  const subject = `${VENDOR_NAMES[props.provider.vendor]}’s ${props.tier} model`;
  return (
    <Dialog
      title={subject}
      description={`${TIERS[props.tier].use}. Budgets count with the price that you give here.`}
      trigger={<Button variant="quiet" size="icon" icon={Pencil} aria-label={`Change ${subject}`} />}
      open={open}
      onOpenChange={setOpen}
    >
      <ModelForm {...props} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}

/** The API replaces all of a vendor's choices at once, so the other tiers' are sent again. */
function otherChoices({ models }: ProviderView, changed: Tier): ModelChoices {
  return Object.fromEntries(
    tierSchema.options.flatMap((tier) => {
      const { model, price, custom } = models[tier];
      return tier !== changed && custom && price ? [[tier, { model, price }]] : [];
    }),
  );
}

function readChoice(fields: Fields): unknown {
  const price = Object.fromEntries(PRICES.map(({ name }) => [name, optionalNumber(fields[name])]));
  return { model: fields.model?.trim(), price };
}

function ModelForm({ orgId, provider, tier, onSaved }: ModelProps & { onSaved: () => void }): ReactNode {
  const { model, price, custom } = provider.models[tier];
  const [name, setName] = useState(model);
  // Another model must not inherit this one's price.
  const renamed = name.trim() !== model;
  const refresh = useRefresh(queries.providers(orgId));
  const { submit, busy, problems, error } = useSubmission(modelChoiceSchema.nullable(), async (choice) => {
    await api.setModels(orgId, provider.vendor, { ...otherChoices(provider, tier), ...(choice && { [tier]: choice }) });
    await refresh();
    onSaved();
  });

  return (
    <Form onSubmit={(fields) => submit(readChoice(fields))}>
      <Field
        label="Model"
        name="model"
        mono
        required
        value={name}
        onChange={(event) => setName(event.target.value)}
        error={problems.model}
      />
      <fieldset key={String(renamed)} className="mt-4">
        <legend className="mb-2 font-medium">Dollars per million tokens</legend>
        <div className="grid grid-cols-2 gap-3">
          {PRICES.map((field) => (
            <Field
              key={field.name}
              {...field}
              type="number"
              min={0}
              step="any"
              placeholder={field.required ? undefined : "Same as input"}
              defaultValue={renamed ? undefined : price?.[field.name]}
              error={problems[`price.${field.name}`]}
            />
          ))}
        </div>
      </fieldset>
      <InlineError error={error} className="mt-3" />
      <DialogActions>
        {custom && <Button onClick={() => submit(null)}>Use the default</Button>}
        <Button type="submit" variant="primary" busy={busy}>
          Save model
        </Button>
      </DialogActions>
    </Form>
  );
}
