import { folderArgument } from "../backup/manifest";
import { restore } from "../backup/restore";
import { readSettings } from "../launch/settings";

export async function main(args: string[]): Promise<void> {
  const { takenAt } = await restore(readSettings(process.env), folderArgument("restore", args));
  console.log(`Restored the backup of ${takenAt}. Start Proofline, and its runs go on from there.`);
}
