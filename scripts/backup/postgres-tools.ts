import { execa } from "execa";
import { inheritedEnvironment } from "../support/inherited";
import { findProgram } from "../support/programs";
import { Refusal } from "../support/refusal";

export async function runPostgresTool(name: "pg_dump" | "pg_restore", ownerUrl: string, args: string[]): Promise<void> {
  const program = findProgram(name);
  if (!program) throw new Refusal(`${name} is not on the PATH. Install postgresql-client, as new as the server.`);

  // Any user of the machine can read a command line.
  const url = new URL(ownerUrl);
  const password = url.searchParams.get("password") ?? decodeURIComponent(url.password);
  url.password = "";
  url.searchParams.delete("password");

  const options = ["--no-password", "--no-owner", "--no-privileges", `--dbname=${url.href}`];
  const { failed, stderr, shortMessage } = await execa(program, [...options, ...args], {
    // Forced policies bind the tables' owner too.
    env: { ...inheritedEnvironment(), PGPASSWORD: password, PGOPTIONS: "-c app.all_orgs=on" },
    extendEnv: false,
    reject: false,
  });
  if (failed) throw new Refusal(stderr || shortMessage);
}
