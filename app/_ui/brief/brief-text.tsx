import type { ReactNode } from "react";
import { Markdown } from "../markdown";

/** Formatting takes more than twice as long for twice the text, and would freeze the page on a whole specification. */
const MAX_FORMATTED_LENGTH = 40_000;

export function BriefText({ children }: { children: string }): ReactNode {
  if (children.length > MAX_FORMATTED_LENGTH) return <p className="wrap-anywhere whitespace-pre-wrap">{children}</p>;
  return <Markdown className="[&_p]:whitespace-pre-line">{children}</Markdown>;
}
