import { Cog, User } from "lucide-react";
import { memo, type ReactNode } from "react";
import { formatTime } from "@/app/_ui/format";
import { Logo } from "@/app/_ui/logo";
import { Markdown } from "@/app/_ui/markdown";
import { Tag } from "@/app/_ui/tag";
import type { MessageView } from "@/lib/contracts/runs";
import { capitalised } from "../_run/words";

/** Memoised, because every refresh of the run would otherwise parse every message's Markdown again. */
export const Message = memo(function Message({ from, author, automatic, status, text, at }: MessageView): ReactNode {
  const Icon = automatic ? Cog : User;
  return (
    <article className="flex gap-2">
      {from === "lead" && !automatic ? (
        <Logo size={20} />
      ) : (
        <span className="bg-hover text-text-2 grid size-5 shrink-0 place-items-center rounded-full">
          <Icon size={12} />
        </span>
      )}
      <div className="min-w-0 flex-1">
        <p className="mb-1 flex items-center gap-2">
          <span className="truncate font-medium">{automatic ? "The engine" : (author ?? "Lead")}</span>
          <time dateTime={at} className="text-detail text-text-3">
            {formatTime(at)}
          </time>
          {automatic && <Tag className="ml-auto">Automatic</Tag>}
          {status && (
            <Tag tone={status === "queued" || status === "read" ? "accent" : "neutral"} className="ml-auto">
              {capitalised(status)}
            </Tag>
          )}
        </p>
        <Markdown className="[&_p]:whitespace-pre-line">{text}</Markdown>
      </div>
    </article>
  );
});
