import { type Options, stringify } from "csv-stringify/sync";
import type { AuditFilter } from "@/lib/contracts/audit";
import { audit } from "@/lib/engine/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import type { Download } from "../download";
import { readEntries } from "./entries";

const ROWS_AT_ONCE = 1000;

/** Every cell is quoted, since a spreadsheet that splits at semicolons would otherwise find a formula inside one. */
const FORMAT: Options = { escape_formulas: true, quoted: true, record_delimiter: "windows" };

export async function exportAuditLog(actor: Actor, orgId: string, filter: AuditFilter): Promise<Download> {
  await authorise(actor, "audit.read", "organisation", orgId);
  await inOrganisation(orgId, (tx) =>
    audit(tx, { orgId, actor, action: "audit.export", summary: "Exported the audit log" }),
  );
  return { name: "audit-log.csv", type: "text/csv; charset=utf-8", content: csvOf(orgId, filter) };
}

async function* csvOf(orgId: string, filter: AuditFilter): AsyncGenerator<Uint8Array> {
  // Without the byte order mark, Excel does not read the file as UTF-8.
  yield Buffer.from(stringify([["time", "person", "person_id", "action", "summary"]], { ...FORMAT, bom: true }));
  let cursor: string | undefined;
  do {
    const { entries, next } = await inOrganisation(orgId, (tx) =>
      readEntries(tx, orgId, { ...filter, cursor, limit: ROWS_AT_ONCE }),
    );
    const rows = entries.map(({ at, actor, action, summary }) => [at, actor.name, actor.id, action, summary]);
    yield Buffer.from(stringify(rows, FORMAT));
    cursor = next ?? undefined;
  } while (cursor);
}
