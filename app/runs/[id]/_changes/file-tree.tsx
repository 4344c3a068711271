import clsx from "clsx";
import { Check, FileDiff, FileMinus, FilePlus, Folder, MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Kbd, Tag } from "@/app/_ui/tag";
import { counted } from "@/lib/core/text";
import { LineCounts } from "./file-change";
import { showFile } from "./file-keys";
import { folderOf } from "./order-files";
import type { DiffState, ShownFile } from "./use-diff";

const ICONS = { added: FilePlus, deleted: FileMinus, modified: FileDiff, renamed: FileDiff };
const KEYS = { "Next or previous file": ["J", "K"], "Move between lines": ["↑", "↓"], "Mark as seen": ["S"] };

export function FileTree({ diff: { files }, className }: { diff: DiffState; className: string }): ReactNode {
  const total = (count: "additions" | "deletions"): number => files.reduce((sum, { file }) => sum + file[count], 0);
  const seen = files.filter((file) => file.seen).length;
  return (
    <nav aria-label="Changed files" className={clsx("flex min-h-0 flex-col", className)}>
      <div className="flex h-11 shrink-0 items-center gap-2 border-b px-2">
        <h2 className="font-semibold">{counted(files.length, "file")}</h2>
        <LineCounts additions={total("additions")} deletions={total("deletions")} />
        {seen > 0 && <span className="text-detail text-text-3 ml-auto">{seen} seen</span>}
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto pb-2">
        {files.map((shown, index) => (
          <div key={shown.file.path}>
            {groupOf(shown) !== groupOf(files[index - 1]) && <GroupHeading {...shown} />}
            <FileRow {...shown} />
          </div>
        ))}
      </div>
      <dl className="text-detail text-text-3 shrink-0 space-y-1.5 border-t px-2 py-2.5">
        {Object.entries(KEYS).map(([action, keys]) => (
          <div key={action} className="flex items-center justify-between">
            <dt>{action}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </nav>
  );
}

function groupOf(shown: ShownFile | undefined): string | undefined {
  return shown && (shown.test ?? `${folderOf(shown.file.path)}/`);
}

function GroupHeading({ test, file }: ShownFile): ReactNode {
  return (
    <h3 className="mt-2.5 flex h-7 items-center gap-2 px-2 font-medium">
      {!test && <Folder size={14} className="text-text-3" />}
      <span className="min-w-0 flex-1 truncate">
        {test ? `${test === "new" ? "New" : "Changed"} tests` : folderOf(file.path) || "Top folder"}
      </span>
      {test === "changed" && <Tag tone="person">Look first</Tag>}
    </h3>
  );
}

function FileRow({ file, test, seen, threads }: ShownFile): ReactNode {
  const Icon = seen ? Check : ICONS[file.status];
  return (
    <button
      type="button"
      title={file.path}
      className={clsx(
        "rounded-control hover:bg-hover text-text-2 flex h-7.5 w-full items-center gap-2 px-2 text-left -outline-offset-2",
        !test && "pl-4",
      )}
      onClick={() => showFile(file.path)}
    >
      <Icon size={14} />
      <span className="mono min-w-0 flex-1 truncate">{test ? file.path : file.path.split("/").at(-1)}</span>
      {threads.length > 0 && <MessageSquare size={12} role="img" aria-label={counted(threads.length, "comment")} />}
      <LineCounts {...file} />
    </button>
  );
}
