import { User } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";

interface CommentBodyProps {
  author: string;
  text: string;
  /** Follows the author's name. */
  children: ReactNode;
  footer?: ReactNode;
}

export function CommentBody({ author, text, children, footer }: CommentBodyProps): ReactNode {
  return (
    <article className="flex gap-2 px-3 py-2.5">
      <span className="bg-hover text-text-2 grid size-5 shrink-0 place-items-center rounded-full">
        <User size={12} />
      </span>
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="font-semibold wrap-anywhere">{author}</span>
          {children}
        </div>
        <Markdown className="[&_p]:whitespace-pre-line">{text}</Markdown>
        {footer}
      </div>
    </article>
  );
}
