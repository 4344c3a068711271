import { z } from "zod";
import type { MemberView } from "@/lib/contracts/members";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cursorId, cursorTime, cutPage, readCursor } from "../paging";
import { readMembers } from "./member-view";

const placeSchema = z.tuple([cursorTime, cursorId]);

export async function listMembers(actor: Actor, orgId: string, page: PageQuery): Promise<Page<"members", MemberView>> {
  await authorise(actor, "read", "organisation", orgId);
  const place = readCursor(page, placeSchema);
  const later = place && { OR: [{ createdAt: { gt: place[0] } }, { createdAt: place[0], userId: { gt: place[1] } }] };
  const members = await inOrganisation(orgId, (tx) => readMembers(tx, orgId, later, page.limit + 1));
  const { items, next } = cutPage(members, page, ({ joinedAt, id }) => [new Date(joinedAt), id]);
  return { members: items, next };
}
