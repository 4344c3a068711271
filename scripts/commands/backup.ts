import { counted } from "@/lib/core/text";
import { backUp } from "../backup/back-up";
import { folderArgument } from "../backup/manifest";
import { readSettings } from "../launch/settings";

export async function main(args: string[]): Promise<void> {
  const folder = folderArgument("backup", args);
  const settings = readSettings(process.env);
  const projects = await backUp(settings, folder);
  console.log(`Backed up the database and ${counted(projects, "project")} to ${folder}.`);
  console.log(
    settings.encryptionKey
      ? "It does not hold PROOFLINE_ENCRYPTION_KEY, which a restore needs."
      : "It holds the key to the stored secrets, so keep it as private as they are.",
  );
}
