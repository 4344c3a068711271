import { FileJson } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Wordmark } from "@/app/_shell/plain-page";
import { DownloadLink } from "@/app/_ui/button";
import { Panel } from "@/app/_ui/panel";
import { API_ROOT } from "@/lib/contracts/api/route";
import { Reference } from "./reference";

export const metadata: Metadata = { title: "API reference" };

/** Open to all, as the document is. The browser fetches that, so the server does not build it to serve this page. */
export default function Page(): ReactNode {
  return (
    <div className="mx-auto w-full max-w-280 px-2 pb-4 sm:px-4">
      <header className="flex h-14 items-center justify-between px-2">
        <Wordmark />
        <DownloadLink href={`${API_ROOT}/openapi.json`} icon={FileJson}>
          OpenAPI document
        </DownloadLink>
      </header>
      <main>
        <Panel className="p-4 sm:p-6">
          <Reference />
        </Panel>
      </main>
    </div>
  );
}
