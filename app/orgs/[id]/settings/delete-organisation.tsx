import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DeleteSection } from "@/app/_shell/delete-section";
import { api } from "@/app/_ui/api";
import { queries } from "@/app/_ui/queries";
import { useCan } from "@/app/_ui/use-can";

export function DeleteOrganisation({ orgId }: { orgId: string }): ReactNode {
  const { data: organisation } = useQuery(queries.organisation(orgId));
  const mayDelete = useCan(orgId, "organisation.delete");
  if (!organisation || !mayDelete) return null;
  return (
    <DeleteSection
      what="organisation"
      name={organisation.name}
      description="Every project, repository, run and key is removed, with the audit log. Members keep their accounts."
      onDelete={(typed) => api.deleteOrganisation(orgId, typed)}
    />
  );
}
