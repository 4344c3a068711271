import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { formatDate, formatTime } from "@/app/_ui/format";
import { type Progress, ProgressMark } from "@/app/_ui/marks";
import { useCan } from "@/app/_ui/use-can";
import type { ProviderView } from "@/lib/contracts/organisations";
import type { PreflightCheck, ProviderHealth } from "@/lib/contracts/provider-health";
import { CLI_NAMES, VENDOR_NAMES } from "@/lib/contracts/words";
import { useHealth } from "./use-health";

const CHECK_NAMES: Record<PreflightCheck["name"], string> = {
  key: "Key",
  directories: "Directories",
  cli: "CLI",
  tool: "Tool call",
};

const moment = (at: string): string => `${formatTime(at)} on ${formatDate(at)}`;

/** Whether runs can use the vendor: its key's breaker, and its latest test. */
export function Health({ orgId, provider }: { orgId: string; provider: ProviderView }): ReactNode {
  const { vendor } = provider;
  const { health, refresh } = useHealth(orgId, vendor);
  const mayTest = useCan(orgId, "provider.change");
  const start = useMutation({
    mutationFn: () => api.testProvider(orgId, vendor).then(refresh),
    onError: (error) => toast.error(error.message),
  });
  if (!health) return null;

  const { breaker, test } = health;
  return (
    <div className="border-t">
      {breaker && <OpenBreaker {...breaker} />}
      <div className="flex items-start gap-3 px-4 py-2.5">
        <div role="status" aria-label={`Test of ${VENDOR_NAMES[vendor]}`} className="text-detail min-w-0 flex-1">
          <p className="text-text-2 flex min-h-7 items-center wrap-anywhere">{describeTest(provider, test)}</p>
          {test && (test.underWay || test.checks.length > 0) && <Checks {...test} />}
        </div>
        {mayTest && (
          <Button size="small" icon={Play} busy={start.isPending || test?.underWay} onClick={() => start.mutate()}>
            Test
          </Button>
        )}
      </div>
    </div>
  );
}

function OpenBreaker({ summary, detail, until }: NonNullable<ProviderHealth["breaker"]>): ReactNode {
  return (
    <div role="alert" className="bg-person-soft text-detail border-b px-4 py-2.5 wrap-anywhere">
      <p className="text-body font-medium">{summary}</p>
      <p className="text-text-2">
        No session starts with this key until {moment(until)}, or until a test passes. Runs go on with another vendor
        where there is one.
      </p>
      <p className="text-text-2 mt-1">The error was: {detail}</p>
    </div>
  );
}

function describeTest({ vendor, key }: ProviderView, test: ProviderHealth["test"]): string {
  if (!test && !key) return `Not tested yet. Without a key, a test shows only whether ${CLI_NAMES[vendor]} starts.`;
  if (!test) return "Not tested yet. A test has the fast model run one command, which is billed to this key.";
  if (test.underWay) return "Testing…";
  if (test.summary) return `The test broke off at ${moment(test.at)}. ${test.summary}`;
  return `The test ${test.checks.every(({ ok }) => ok) ? "passed" : "failed"} at ${moment(test.at)}.`;
}

function Checks({ checks, underWay }: NonNullable<ProviderHealth["test"]>): ReactNode {
  const next = checks.length === 0 ? "key" : "tool";
  return (
    <ul className="space-y-1 pb-0.5">
      {Object.entries(CHECK_NAMES).map(([name, title]) => {
        const check = checks.find((found) => found.name === name);
        const [state, label] = markOf(check, underWay && name === next, underWay);
        return (
          <li key={name} className="grid grid-cols-[14px_1fr] gap-x-2 sm:grid-cols-[14px_76px_1fr]">
            <ProgressMark state={state} size={14} label={check && label} className="mt-0.5" />
            <span className="font-medium">{title}</span>
            <span className="text-text-2 wrap-anywhere max-sm:col-start-2">{check?.detail ?? label}</span>
          </li>
        );
      })}
    </ul>
  );
}

function markOf(check: PreflightCheck | undefined, isNext: boolean, underWay: boolean): [Progress, string] {
  if (check) return check.ok ? ["done", "Passed"] : ["failed", "Failed"];
  if (isNext) return ["live", "Under way"];
  return underWay ? ["pending", "Waiting"] : ["stopped", "Not tried"];
}
