import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Wordmark } from "@/app/_shell/plain-page";
import { ButtonLink } from "@/app/_ui/button";
import { ExampleProof } from "./example-proof";

const STEPS = [
  {
    title: "Agree what done means",
    text: "Your brief becomes criteria and a plan. Their checks run before any work, so you see them fail first.",
  },
  {
    title: "Agents build in sandboxes",
    text: "Claude Code, Codex and Gemini CLI work with your own API keys, within a budget that you set.",
  },
  {
    title: "The checks decide",
    text: "An agent’s word is never evidence. Proofline runs the checks itself, in a fresh checkout, and keeps the output.",
  },
];

export function Landing(): ReactNode {
  return (
    <div className="mx-auto flex w-full max-w-240 flex-1 flex-col px-4">
      <header className="flex h-16 shrink-0 items-center justify-between">
        <Wordmark />
        <ButtonLink href="/sign-in">Sign in</ButtonLink>
      </header>
      <main className="my-auto pt-8 pb-16">
        <h1 className="text-hero font-semibold sm:text-5xl sm:tracking-tighter">
          Built by agents. <span className="inline-block">Proven by checks.</span>
        </h1>
        <p className="text-figure text-text-2 mt-4 max-w-xl">
          Describe what you want, and coding agents build it while Proofline runs the checks itself and delivers a
          branch with evidence for each criterion.
        </p>
        <div className="mt-6 mb-10 flex flex-wrap items-center gap-3">
          <ButtonLink href="/sign-up" variant="primary">
            Sign up <ArrowRight size={14} />
          </ButtonLink>
          <p className="text-text-3">The demo needs no API key.</p>
        </div>
        <ExampleProof />
        <ol className="mt-10 grid gap-8 sm:grid-cols-3">
          {STEPS.map(({ title, text }) => (
            <li key={title}>
              <h2 className="text-heading font-semibold">{title}</h2>
              <p className="text-text-2 mt-1">{text}</p>
            </li>
          ))}
        </ol>
      </main>
    </div>
  );
}
