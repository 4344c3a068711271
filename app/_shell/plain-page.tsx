import Link from "next/link";
import type { ReactNode } from "react";
import { Logo } from "@/app/_ui/logo";
import { Panel } from "@/app/_ui/panel";

export function Wordmark(): ReactNode {
  return (
    <Link href="/" className="rounded-control text-heading flex items-center gap-2 font-semibold">
      <Logo /> Proofline
    </Link>
  );
}

interface PlainPageProps {
  title: string;
  description: string;
  footer?: ReactNode;
  children: ReactNode;
}

/** One small panel in the middle, for pages outside any organisation. */
export function PlainPage({ title, description, footer, children }: PlainPageProps): ReactNode {
  return (
    <main className="mx-auto flex w-full max-w-104 flex-1 flex-col items-center justify-center gap-6 px-4 pt-8 pb-[12dvh]">
      <Wordmark />
      <Panel className="w-full p-6">
        <h1 className="text-title font-semibold wrap-anywhere">{title}</h1>
        <p className="text-text-2 mt-1 mb-5 wrap-anywhere">{description}</p>
        {children}
      </Panel>
      {footer && <p className="text-text-2">{footer}</p>}
    </main>
  );
}
