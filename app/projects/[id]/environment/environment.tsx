"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Section } from "@/app/_shell/page-parts";
import { Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { refusalOf } from "@/lib/core/permissions";
import { useProject } from "../project-context";
import { BuildSection } from "./build-section";
import { EnvironmentForm } from "./environment-form";
import { environmentQuery } from "./queries";
import { Variables } from "./variables";

export function Environment(): ReactNode {
  const { id, orgId } = useProject();
  const mayChange = useCan(orgId, "project.change");
  return (
    <Loaded query={useQuery(environmentQuery(id))}>
      {(view) => (
        <>
          <Section
            title="Environment"
            description={mayChange ? "What agents, checks and previews run with." : refusalOf("project.change")}
          >
            <fieldset disabled={!mayChange} className="min-w-0">
              <EnvironmentForm view={view} />
            </fieldset>
          </Section>
          <BuildSection mayChange={mayChange} />
          <Variables variables={view.variables} mayChange={mayChange} />
        </>
      )}
    </Loaded>
  );
}
