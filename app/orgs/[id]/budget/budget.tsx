"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Card, NarrowPage, Section } from "@/app/_shell/page-parts";
import { SettingsForm } from "@/app/_shell/settings-form";
import { Field } from "@/app/_ui/field";
import { optionalNumber } from "@/app/_ui/form";
import { SpendBar } from "@/app/_ui/meter";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { OrganisationView } from "@/lib/contracts/organisations";
import { useOrganisationChange } from "../use-organisation-change";
import { MEASURES } from "./measures";
import { UsageBreakdown } from "./usage-breakdown";

export function Budget({ orgId }: { orgId: string }): ReactNode {
  const organisation = useQuery(queries.organisation(orgId));
  const mayChange = useCan(orgId, "organisation.change");
  return (
    <NarrowPage title="Budget and usage" description="What all runs have used this calendar month, in UTC.">
      <Loaded query={organisation}>
        {(loaded) => (
          <>
            <Usage organisation={loaded} />
            <UsageBreakdown organisation={loaded} />
            {mayChange && <Limits organisation={loaded} />}
          </>
        )}
      </Loaded>
    </NarrowPage>
  );
}

function Usage({ organisation }: { organisation: OrganisationView }): ReactNode {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      {MEASURES.map(({ unit, label, formatUsed, formatLimit }) => {
        const used = organisation.monthlyUsage[unit];
        const limit = organisation.monthlyBudget[unit];
        return (
          <Card key={unit} className="p-4 sm:p-5">
            <p className="text-detail text-text-3">{label}</p>
            <p className="text-text-3">
              <span className="text-title text-text mr-1 font-semibold">{formatUsed(used)}</span>{" "}
              {limit === null ? "with no limit" : `of ${formatLimit(limit)}`}
            </p>
            {limit !== null && <SpendBar used={used} limit={limit} className="mt-2" />}
          </Card>
        );
      })}
    </div>
  );
}

function Limits({ organisation: { id, monthlyBudget } }: { organisation: OrganisationView }): ReactNode {
  const submission = useOrganisationChange(id);
  return (
    <Section
      title="Monthly limits"
      description="At a limit, runs wait with their work intact until it is raised. Each run also has a budget of its own."
    >
      <SettingsForm
        submission={submission}
        read={({ usd, tokens }) => ({ monthlyBudget: { usd: optionalNumber(usd), tokens: optionalNumber(tokens) } })}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <Field
            label="Dollars a month"
            name="usd"
            type="number"
            min={0.01}
            step={0.01}
            placeholder="No limit"
            defaultValue={monthlyBudget.usd ?? ""}
            error={submission.problems["monthlyBudget.usd"]}
          />
          <Field
            label="Tokens a month"
            name="tokens"
            type="number"
            min={1}
            placeholder="No limit"
            hint="Input, cached and output tokens together."
            defaultValue={monthlyBudget.tokens ?? ""}
            error={submission.problems["monthlyBudget.tokens"]}
          />
        </div>
      </SettingsForm>
    </Section>
  );
}
