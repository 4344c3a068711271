"use client";

import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Card, PageHeading, Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { CopyBlock } from "@/app/_ui/copy-button";
import { Field } from "@/app/_ui/field";
import { Markdown } from "@/app/_ui/markdown";
import { Empty, Loaded } from "@/app/_ui/states";
import { type OpenApiDocument, operationsOf } from "@/lib/contracts/openapi/format";
import { OperationRow } from "./operation-row";

const anchorOf = (tag: string) => tag.toLowerCase().replaceAll(" ", "-");

export function Reference(): ReactNode {
  const query = useQuery({
    queryKey: ["openapi"],
    queryFn: async () => (await api.getOpenApi()) as OpenApiDocument,
    staleTime: Infinity,
  });
  return (
    <>
      <PageHeading title="API reference" />
      <Loaded query={query}>{(document) => <Contents document={document} />}</Loaded>
    </>
  );
}

function Contents({ document }: { document: OpenApiDocument }): ReactNode {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const found = operationsOf(document).filter(({ method, path, summary, tags }) =>
    words.every((word) => [method, path, summary, ...tags].join(" ").toLowerCase().includes(word)),
  );
  const groups = document.tags
    .map(({ name }) => ({ name, operations: found.filter(({ tags }) => tags.includes(name)) }))
    .filter(({ operations }) => operations.length > 0);

  return (
    <>
      <div className="grid max-w-2xl gap-3">
        <Markdown className="text-text-2">{document.info.description}</Markdown>
        <CopyBlock
          text={`curl -H "Authorization: Bearer $TOKEN" ${document.servers[0]?.url}/me`}
          label="Copy the request"
        />
      </div>
      <div className="mt-7 grid gap-x-8 gap-y-5 lg:grid-cols-[200px_minmax(0,1fr)]">
        <div className="self-start lg:sticky lg:top-4">
          <Field
            label="Search routes"
            hideLabel
            type="search"
            placeholder="Search routes"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <nav aria-label="Groups of routes" className="mt-2 flex flex-wrap lg:flex-col">
            {groups.map(({ name }) => (
              <a
                key={name}
                href={`#${anchorOf(name)}`}
                className="rounded-control text-text-2 hover:bg-hover hover:text-text px-2.5 py-1"
              >
                {name}
              </a>
            ))}
          </nav>
        </div>
        <div className="min-w-0 space-y-7">
          {groups.length === 0 && <Empty icon={SearchX} title={`No route matches “${search}”`} />}
          {groups.map(({ name, operations }) => (
            <div key={name} id={anchorOf(name)} className="scroll-mt-4">
              <Section title={name}>
                <Card className="divide-y">
                  {operations.map((operation) => (
                    <OperationRow key={operation.operationId} operation={operation} document={document} />
                  ))}
                </Card>
              </Section>
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
