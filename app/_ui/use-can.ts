import { useQuery } from "@tanstack/react-query";
import { can, type Permission } from "@/lib/core/permissions";
import { queries } from "./queries";
import type { MemberRole } from "@/lib/contracts/words";

/** Whether to offer a control. False until the account has loaded. The server decides for itself. */
export function useCan(orgId: string, permission: Permission): boolean {
  const role = useRole(orgId);
  return role !== undefined && can(role, permission);
}

export function useRole(orgId: string | undefined): MemberRole | undefined {
  return useQuery(queries.account()).data?.organisations.find(({ id }) => id === orgId)?.role;
}
