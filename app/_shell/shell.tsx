"use client";

import { useQuery } from "@tanstack/react-query";
import { Menu, WifiOff } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { type Crumb, TopBar } from "@/app/_ui/top-bar";
import { isAppError } from "@/lib/contracts/errors";
import { Navigation } from "./navigation";

interface ShellProps {
  /** Absent while a page is finding out which organisation it belongs to. */
  orgId: string | undefined;
  crumbs: Crumb[];
  children: ReactNode;
}

/** The top bar, the navigation column and the page's panel. Children render in the browser, once the role is known. */
export function Shell({ orgId, crumbs, children }: ShellProps): ReactNode {
  const account = useQuery(queries.account());
  return (
    <>
      <a href="#content" className="rounded-control bg-surface fixed top-2 left-2 z-50 px-3 py-1.5 not-focus:sr-only">
        Skip to the content
      </a>
      <TopBar orgId={orgId} crumbs={crumbs} navigation={orgId && <NavigationDialog orgId={orgId} />} />
      <div className="flex min-h-0 flex-1 gap-3 sm:p-3">
        <div className="w-55 shrink-0 max-lg:hidden">{orgId && <Navigation orgId={orgId} />}</div>
        <main
          id="content"
          className="bg-surface shadow-panel sm:rounded-panel relative min-w-0 flex-1 overflow-y-auto px-4 py-6 sm:border sm:px-8"
        >
          {orgId && <OutOfTouch orgId={orgId} />}
          <Loaded query={account}>{() => children}</Loaded>
        </main>
      </div>
    </>
  );
}

/** The runs are read most often, so their query is the first to notice that the server has gone. */
function OutOfTouch({ orgId }: { orgId: string }): ReactNode {
  const { isRefetchError, error } = useQuery(queries.runs(orgId));
  const removed = isAppError(error) && error.code === "not_found";
  useEffect(() => {
    // The reader is no longer in this organisation, and the front page finds them another.
    if (removed) location.replace("/");
  }, [removed]);

  if (!isRefetchError || removed) return null;
  return (
    <p role="status" className="rounded-card bg-hover text-text-2 mb-4 flex items-center gap-2 px-3 py-2">
      <WifiOff size={14} /> Reconnecting. What you see may be out of date.
    </p>
  );
}

function NavigationDialog({ orgId }: { orgId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const trigger = <Button variant="quiet" size="icon" icon={Menu} aria-label="Menu" className="lg:hidden" />;
  return (
    <Dialog title="Go to" trigger={trigger} open={open} onOpenChange={setOpen}>
      <Navigation orgId={orgId} onNavigate={() => setOpen(false)} />
    </Dialog>
  );
}
