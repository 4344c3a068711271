"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { NarrowPage } from "@/app/_shell/page-parts";
import { SettingsForm } from "@/app/_shell/settings-form";
import { Field } from "@/app/_ui/field";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { refusalOf } from "@/lib/core/permissions";
import { useOrganisationChange } from "../use-organisation-change";
import { DeleteOrganisation } from "./delete-organisation";

export function Settings({ orgId }: { orgId: string }): ReactNode {
  const organisation = useQuery(queries.organisation(orgId));
  const submission = useOrganisationChange(orgId);
  const mayChange = useCan(orgId, "organisation.change");
  return (
    <NarrowPage title="Settings" description={!mayChange && refusalOf("organisation.change")}>
      {mayChange && (
        <Loaded query={organisation}>
          {({ name }) => (
            <SettingsForm submission={submission}>
              <Field
                label="Organisation name"
                name="name"
                required
                defaultValue={name}
                error={submission.problems.name}
                className="max-w-sm"
              />
            </SettingsForm>
          )}
        </Loaded>
      )}
      <DeleteOrganisation orgId={orgId} />
    </NarrowPage>
  );
}
