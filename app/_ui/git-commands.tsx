import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { CopyBlock } from "./copy-button";
import { NewTokenDialog } from "./new-token-dialog";

/** Git commands to copy, and the way to the password that they will ask for. */
export function GitCommands({ commands }: { commands: string[] }): ReactNode {
  const trigger = (
    <Button size="small" icon={KeyRound}>
      Get a token
    </Button>
  );
  return (
    <>
      <CopyBlock text={commands.join("\n")} label={commands.length > 1 ? "Copy the commands" : "Copy the command"} />
      <div className="mt-3 flex flex-wrap items-center justify-between gap-2">
        <p className="text-detail text-text-3">Give git any user name, and a personal token as the password.</p>
        <NewTokenDialog trigger={trigger} />
      </div>
    </>
  );
}

export function PushCommands({ cloneUrl }: { cloneUrl: string }): ReactNode {
  return (
    <>
      <p className="text-text-2 mb-3">
        Run this in your repository. The first branch that arrives becomes the default.
      </p>
      <GitCommands commands={[`git remote add proofline ${cloneUrl}`, "git push proofline HEAD"]} />
    </>
  );
}
