import { toast } from "sonner";
import { api } from "@/app/_ui/api";
import { type Submission, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { useRefresh } from "@/app/_ui/use-refresh";
import { organisationChangeSchema } from "@/lib/contracts/organisations";

export function useOrganisationChange(orgId: string): Submission {
  const refresh = useRefresh(queries.organisation(orgId), queries.account());
  return useSubmission(organisationChangeSchema, async (change) => {
    await api.changeOrganisation(orgId, change);
    await refresh();
    toast.success("Saved.");
  });
}
