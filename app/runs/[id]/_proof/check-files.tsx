import { FileCode } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import type { CriteriaFile } from "@/lib/contracts/answers/criteria";
import { Disclosure } from "../_run/disclosure";
import { Output } from "../_run/output";

export function CheckFiles({ command, files }: { command: string; files: CriteriaFile[] }): ReactNode {
  const named = files.filter((file) => command.includes(file.path));
  const others = files.filter((file) => !named.includes(file));
  return (
    <Dialog
      wide
      title="The check"
      description="Agents can read and run it, and cannot change it."
      trigger={
        <Button variant="quiet" size="small" icon={FileCode}>
          Read the check
        </Button>
      }
    >
      <Output className="mb-2">{`$ ${command}`}</Output>
      <FileList files={named} open />
      {others.length > 0 && (
        <p className="text-detail text-text-3 mt-3">The criteria’s other files, which it may use</p>
      )}
      <FileList files={others} />
    </Dialog>
  );
}

function FileList({ files, open }: { files: CriteriaFile[]; open?: boolean }): ReactNode {
  return files.map(({ path, content }) => (
    <Disclosure
      key={path}
      openAtFirst={open}
      summaryClassName="min-h-8"
      summary={<span className="mono min-w-0 wrap-anywhere">/checks/{path}</span>}
    >
      <Output>{content}</Output>
    </Disclosure>
  ));
}
