import { createHash } from "node:crypto";

/** A run with its relations takes longer to plan than to read. A short statement is planned afresh for today's tables. */
const WORTH_PREPARING = 1000;
/** Each connection keeps every plan, and a list of another length makes another statement. */
const MAX_PREPARED = 64;

const names = new Map<string, string>();

/** What a connection keeps the statement's plan under. Empty: it is not kept. */
export function statementName(sql: string): string {
  if (sql.length < WORTH_PREPARING || sql.startsWith("INSERT")) return "";
  if (!names.has(sql) && names.size < MAX_PREPARED) names.set(sql, createHash("sha1").update(sql).digest("hex"));
  return names.get(sql) ?? "";
}
