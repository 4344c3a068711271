import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/contracts/errors";

const loginsSchema = z.object({
  /** The server that was last logged in to. */
  server: z.string().optional(),
  /** By server. `id` is known only for a token that `login` made. */
  tokens: z.record(z.string(), z.object({ token: z.string(), id: z.string().optional() })),
});
export type Logins = z.infer<typeof loginsSchema>;

function loginsFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "proofline/logins.json");
}

export function readLogins(): Logins {
  const file = loginsFile();
  if (!existsSync(file)) return { tokens: {} };
  try {
    return loginsSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    throw new AppError("invalid", `${file} cannot be read. Delete it, then run \`proofline login\`.`);
  }
}

/** Never readable by others, even for a moment. */
export function saveLogins(logins: Logins): void {
  const file = loginsFile();
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify(logins, null, 2)}\n`, { mode: 0o600 });
  renameSync(draft, file);
}
