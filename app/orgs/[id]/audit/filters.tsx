import type { ChangeEvent, ReactNode } from "react";
import { Field, Select } from "@/app/_ui/field";
import { AUDIT_ACTIONS, type AuditFilter, auditFilterSchema, type AuditPage } from "@/lib/contracts/audit";

interface FiltersProps {
  filter: AuditFilter;
  people: AuditPage["people"];
  onChange: (filter: AuditFilter) => void;
}

export function Filters({ filter, people, onChange }: FiltersProps): ReactNode {
  const bound = (name: keyof AuditFilter) => ({
    defaultValue: filter[name],
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) {
      const { data } = auditFilterSchema.safeParse({ ...filter, [name]: target.value || undefined });
      if (data) onChange(data);
    },
  });
  return (
    <div className="mb-3 grid max-w-200 grid-cols-2 gap-3 md:grid-cols-4">
      <Select label="Person" {...bound("person")}>
        <option value="">Anyone</option>
        {people.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
      <Select label="Action" {...bound("action")}>
        <option value="">Anything</option>
        {Object.entries(AUDIT_ACTIONS).map(([action, label]) => (
          <option key={action} value={action}>
            {label}
          </option>
        ))}
      </Select>
      <Field label="From (UTC)" type="date" max={filter.to} {...bound("from")} />
      <Field label="To (UTC)" type="date" min={filter.from} {...bound("to")} />
    </div>
  );
}
