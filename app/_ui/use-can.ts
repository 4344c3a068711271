import { useQuery } from "@tanstack/react-query";
import { can, type Permission } from "@/lib/core/permissions";
import { queries } from "./queries";

/** Whether to offer a control. False until the account has loaded. The server decides for itself. */
export function useCan(orgId: string, permission: Permission): boolean {
  const { data: account } = useQuery(queries.account());
  const role = account?.organisations.find(({ id }) => id === orgId)?.role;
  return role !== undefined && can(role, permission);
}
