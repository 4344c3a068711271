import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { counted, listed } from "@/lib/core/text";
import { ProgressMark } from "../marks";
import { queries } from "../queries";
import type { Ballot } from "./ballot";

const MAX_NAMES = 4;

/** Who has approved, and whom it still waits for. */
export function Votes({ orgId, ballot }: { orgId: string; ballot: Ballot }): ReactNode {
  const { required, votes, awaited, me, mayVote } = ballot;
  const { data: members = [] } = useQuery(queries.members(orgId));
  const missing = required - votes.length;
  const hasVoted = votes.some(({ userId }) => userId === me);
  const others = members.filter(({ id }) => id !== me && awaited.includes(id)).map(({ name }) => name);
  const names = mayVote ? ["you", ...others] : others;
  const shown =
    names.length > MAX_NAMES + 1 ? [...names.slice(0, MAX_NAMES), `${names.length - MAX_NAMES} others`] : names;

  return (
    <div role="group" aria-label="Votes" aria-live="polite" className="max-w-md space-y-1.5 wrap-anywhere">
      {votes.map(({ userId, name, text }) => (
        <div key={userId} className="flex gap-2">
          <ProgressMark state="done" size={14} className="mt-0.75" />
          <p className="min-w-0 flex-1">
            {userId === me ? "You" : name}
            {text && <span className="text-detail text-text-2 line-clamp-3 whitespace-pre-line">{text}</span>}
          </p>
          <span className="text-detail text-text-3 mt-px shrink-0">Approved</span>
        </div>
      ))}
      {awaited.length < missing ? (
        <p className="rounded-card bg-person-soft text-detail text-person px-3 py-2">
          The approval policy can no longer be met: it asks for {counted(required, "approval")}, and{" "}
          {counted(votes.length + awaited.length, "person counts", "people count")}. An admin can change it in the
          project’s settings, or add members.
        </p>
      ) : (
        names.length > 0 && (
          <div className="flex gap-2">
            <ProgressMark state="waiting" size={14} className="mt-0.75" />
            <p className="min-w-0 flex-1">
              Waits for {awaited.length > missing && `${missing === 1 ? "one" : missing} of `}
              {listed(shown)}
            </p>
            {required > 1 && (
              <span className="text-detail text-person mt-px shrink-0 font-medium">
                {votes.length} of {required} approvals
              </span>
            )}
          </div>
        )
      )}
      {!mayVote && !hasVoted && (
        <p className="text-detail text-text-3">The project’s policy does not count your approval here.</p>
      )}
    </div>
  );
}
