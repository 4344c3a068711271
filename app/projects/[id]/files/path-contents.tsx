import { FileText, Folder, FolderOpen } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatBytes } from "@/app/_ui/format";
import { Empty } from "@/app/_ui/states";
import type { PathView } from "@/lib/contracts/projects";

export function pathLink(path: string): string {
  return `?${new URLSearchParams({ path })}`;
}

export function PathContents({ view }: { view: PathView }): ReactNode {
  return view.type === "folder" ? <FolderEntries {...view} /> : <FileLines {...view} />;
}

function FolderEntries({ path, entries }: Extract<PathView, { type: "folder" }>): ReactNode {
  if (entries.length === 0) {
    return (
      <Empty icon={FolderOpen} title="No files yet">
        A run’s files appear here once it is merged.
      </Empty>
    );
  }
  return (
    <ul className="divide-y">
      {entries.map(({ name, type, size }) => (
        <li key={name}>
          <Link
            href={pathLink(path ? `${path}/${name}` : name)}
            prefetch={false}
            className="hover:bg-sunken flex h-8 items-center gap-2.5 px-4 -outline-offset-2"
          >
            {type === "folder" ? (
              <Folder size={15} className="text-accent" />
            ) : (
              <FileText size={15} className="text-text-3" />
            )}
            <span className="mono flex-1 truncate">{name}</span>
            {size !== null && <span className="text-detail text-text-3">{formatBytes(size)}</span>}
          </Link>
        </li>
      ))}
    </ul>
  );
}

function FileLines({ path, size, text }: Extract<PathView, { type: "file" }>): ReactNode {
  if (text === "") return <Empty icon={FileText} title="This file is empty" />;
  if (text === null) {
    return (
      <Empty icon={FileText} title="This file is binary, or too large to show">
        It is {formatBytes(size)}. Clone the project to open it.
      </Empty>
    );
  }
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return (
    <div role="region" aria-label={path} tabIndex={0} className="mono flex overflow-x-auto py-2 -outline-offset-2">
      <pre aria-hidden className="text-text-3 px-4 text-right leading-5 select-none">
        {lines.map((_, index) => index + 1).join("\n")}
      </pre>
      <pre className="pr-4 leading-5">{lines.join("\n")}</pre>
    </div>
  );
}
