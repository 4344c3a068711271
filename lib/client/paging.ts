import { MAX_PAGE_SIZE, type Page, type PageQuery } from "@/lib/contracts/paging";

/** Every item of the list whose pages hold them under `name`. */
export async function allPages<Name extends string, Read extends Page<Name, unknown>>(
  name: Name,
  read: (page: PageQuery) => Promise<Read>,
): Promise<Read[Name][number][]> {
  const items: Read[Name][number][] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ cursor, limit: MAX_PAGE_SIZE });
    items.push(...page[name]);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}
