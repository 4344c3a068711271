"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card, NarrowPage, Section } from "@/app/_shell/page-parts";
import { Button } from "@/app/_ui/button";
import { CopyBlock } from "@/app/_ui/copy-button";
import { NewTokenDialog } from "@/app/_ui/new-token-dialog";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { EditorSetup } from "./editor-setup";
import { TokenList } from "./token-list";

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
      description="A token acts as you. It can be limited to one organisation, to reading, and in time."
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
      <Section
        title="With the API"
        actions={
          <Link href="/docs/api" className="link">
            API reference
          </Link>
        }
      >
        <CopyBlock text={`curl -H "Authorization: Bearer $TOKEN" ${publicUrl}/api/v1/me`} label="Copy the request" />
      </Section>
      <EditorSetup publicUrl={publicUrl} />
    </NarrowPage>
  );
}
