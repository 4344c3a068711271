"use client";

import { useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Card, NarrowPage, Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyBlock } from "@/app/_ui/copy-button";
import { Confirm } from "@/app/_ui/dialog";
import { formatDate } from "@/app/_ui/format";
import { NewTokenDialog } from "@/app/_ui/new-token-dialog";
import { queries } from "@/app/_ui/queries";
import { Empty, Loaded } from "@/app/_ui/states";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { TokenView } from "@/lib/contracts/accounts";

export function Tokens({ publicUrl }: { publicUrl: string }): ReactNode {
  const tokens = useQuery(queries.tokens());
  const newToken = (
    <Button variant="primary" icon={Plus}>
      New token
    </Button>
  );
  return (
    <NarrowPage
      title="Personal tokens"
      description="A token acts as you, in all your organisations."
      actions={<NewTokenDialog trigger={newToken} />}
    >
      <Card>
        <Loaded query={tokens}>{(loaded) => <TokenList tokens={loaded} />}</Loaded>
      </Card>
      <Section
        title="With git"
        description="Clone or push with the address at the top of a project’s page. When git asks, give any user name, and a token as the password. This has git remember it for an hour:"
      >
        <CopyBlock
          text={`git config --global credential.${publicUrl}.helper "cache --timeout=3600"`}
          label="Copy the git command"
        />
      </Section>
      <Section title="With the API">
        <CopyBlock text={`curl -H "Authorization: Bearer $TOKEN" ${publicUrl}/api/v1/me`} label="Copy the request" />
      </Section>
    </NarrowPage>
  );
}

function TokenList({ tokens }: { tokens: TokenView[] }): ReactNode {
  const refresh = useRefresh(queries.tokens());
  if (tokens.length === 0) {
    return (
      <Empty icon={KeyRound} title="No tokens yet">
        You need one to clone a project, or to push to it.
      </Empty>
    );
  }
  return (
    <ul className="divide-y">
      {tokens.map(({ id, name, createdAt, lastUsedAt }) => (
        <li key={id} className="flex items-center gap-4 px-4 py-2">
          <KeyRound size={15} className="text-text-3" />
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium">{name}</p>
            <p className="text-detail text-text-3">
              Made {formatDate(createdAt)}, {lastUsedAt ? `last used ${formatDate(lastUsedAt)}` : "never used"}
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
      ))}
    </ul>
  );
}
