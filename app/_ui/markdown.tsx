import clsx from "clsx";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

const Heading: Components["h1"] = ({ children }) => <p className="font-semibold">{children}</p>;

const COMPONENTS: Components = {
  a: ({ href = "", children }) =>
    SAFE_LINK.test(href) ? (
      <a href={href} target="_blank" rel="noopener noreferrer nofollow">
        {children}
      </a>
    ) : (
      children
    ),
  // Loading an image would let its author send what they know to any address.
  img: ({ alt }) => <span className="text-text-3">[{alt || "image"}]</span>,
  input: ({ checked }) => <span className="mono">{checked ? "[x]" : "[ ]"}</span>,
  // Quoted text stays out of the page's own outline.
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
};

/** For text from people and agents. HTML in it is shown as text. */
export function Markdown({ children, className }: { children: string; className?: string }): ReactNode {
  return (
    <div className={clsx("markdown", className)}>
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
