import clsx from "clsx";
import Image from "next/image";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import type { Report } from "@/lib/contracts/report";
import { useRun } from "../_run/run-context";
import { SectionHeading } from "../_run/section-heading";
import { Commit } from "../_run/short-names";

export function Screenshots({ screenshots }: Pick<Report, "screenshots">): ReactNode {
  if (screenshots.length === 0) return null;
  return (
    <>
      <SectionHeading>The app, as the engine saw it</SectionHeading>
      <ScreenshotList screenshots={screenshots} className="border-b p-4" />
    </>
  );
}

export function ScreenshotList({
  screenshots,
  className,
}: Pick<Report, "screenshots"> & { className: string }): ReactNode {
  const run = useRun();
  return (
    <ul aria-label="Screenshots" className={clsx("grid grid-cols-2 gap-3 @2xl:grid-cols-3", className)}>
      {screenshots.map(({ evidenceId, index, name, commit }) => {
        const url = api.screenshotUrl(run.id, evidenceId, index);
        return (
          <li key={url}>
            <a href={url} target="_blank" rel="noreferrer" className="rounded-card block overflow-hidden border">
              <Image
                unoptimized
                width={1280}
                height={800}
                src={url}
                alt={`Screenshot: ${name}`}

                className="bg-sunken aspect-8/5 w-full object-contain"
              />
            </a>
            <p className="text-detail text-text-3 mt-1 wrap-anywhere">
              {name} at <Commit>{commit}</Commit>
            </p>
          </li>
        );
      })}
    </ul>
  );
}
