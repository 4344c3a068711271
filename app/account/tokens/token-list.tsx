import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { formatDate, formatTime } from "@/app/_ui/format";
import { queries } from "@/app/_ui/queries";
import { Empty } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { useNow } from "@/app/_ui/use-now";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { TokenView } from "@/lib/contracts/accounts";

export function TokenList({ tokens }: { tokens: TokenView[] }): ReactNode {
  if (tokens.length === 0) {
    return (
      <Empty icon={KeyRound} title="No tokens yet">
        You need one to clone a project, or to push to it.
      </Empty>
    );
  }
  return (
    <ul className="divide-y">
      {tokens.map((token) => (
        <TokenRow key={token.id} token={token} />
      ))}
    </ul>
  );
}

function TokenRow({ token }: { token: TokenView }): ReactNode {
  const { id, name, orgId, readOnly, expiresAt, createdAt, lastUsedAt } = token;
  const refresh = useRefresh(queries.tokens());
  const { data: account } = useQuery(queries.account());
  const organisation =
    account?.organisations.find((held) => held.id === orgId)?.name ?? "an organisation that you have left";
  return (
    <li className="flex items-center gap-4 px-4 py-2">
      <KeyRound size={15} className="text-text-3" />
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <p className="truncate font-medium">{name}</p>
          {readOnly && <Tag>Read-only</Tag>}
          {expiresAt && <Expiry at={expiresAt} />}
        </div>
        <p className="text-detail text-text-3 wrap-anywhere">
          {orgId ? `Only in ${organisation}` : "In all your organisations"}. Made {formatDate(createdAt)},{" "}
          {lastUsedAt ? `last used ${formatDate(lastUsedAt)}` : "never used"}
        </p>
      </div>
      <Confirm
        trigger={
          <Button size="small" aria-label={`Revoke ${name}`}>
            Revoke
          </Button>
        }
        title={`Revoke “${name}”?`}
        description="Whatever uses this token stops working at once."
        action="Revoke token"
        onConfirm={() => api.deleteToken(id).then(refresh)}
      />
    </li>
  );
}

function Expiry({ at }: { at: string }): ReactNode {
  const hasPassed = Date.parse(at) <= useNow();
  return (
    <Tag tone={hasPassed ? "failed" : "neutral"}>
      {hasPassed ? "Expired" : "Expires"} {formatDate(at)}, {formatTime(at)}
    </Tag>
  );
}
