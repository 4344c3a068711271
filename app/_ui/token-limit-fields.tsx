import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { NewToken } from "@/lib/contracts/accounts";
import { Select } from "./field";
import type { Fields } from "./form";
import { queries } from "./queries";

const DAY_MS = 86_400_000;
const LIFETIMES = { 1: "In a day", 7: "In a week", 30: "In 30 days", 90: "In 90 days", 365: "In a year" };

export function TokenLimitFields(): ReactNode {
  const { data: account } = useQuery(queries.account());
  return (
    <div className="mt-4 grid gap-4 sm:grid-cols-2">
      <Select label="Works in" name="orgId" className="sm:col-span-2">
        <option value="">All your organisations</option>
        {account?.organisations.map(({ id, name }) => (
          <option key={id} value={id}>
            Only {name}
          </option>
        ))}
      </Select>
      <Select label="Access" name="access">
        <option value="">All that your role allows</option>
        <option value="read">Read-only</option>
      </Select>
      <Select label="Expires" name="days">
        <option value="">Never</option>
        {Object.entries(LIFETIMES).map(([days, label]) => (
          <option key={days} value={days}>
            {label}
          </option>
        ))}
      </Select>
    </div>
  );
}

export function tokenOfFields({ name = "", orgId, access, days }: Fields): NewToken {
  return {
    name,
    orgId: orgId || undefined,
    readOnly: access === "read",
    expiresAt: days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined,
  };
}
