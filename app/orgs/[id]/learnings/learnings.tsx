"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Lightbulb, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Card, NarrowPage } from "@/app/_shell/page-parts";
import { Field } from "@/app/_ui/field";
import { ShowMore } from "@/app/_ui/paging";
import { queries } from "@/app/_ui/queries";
import { Empty, Loaded } from "@/app/_ui/states";
import { LearningRow } from "./learning-row";

const TYPING_PAUSE_MS = 250;

export function Learnings({ orgId }: { orgId: string }): ReactNode {
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  const learnings = useInfiniteQuery({ ...queries.learnings(orgId, search), placeholderData: keepPreviousData });

  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const nothing = search ? (
    <Empty icon={SearchX} title={`Nothing matches “${search}”`}>
      The search looks for whole words.
    </Empty>
  ) : (
    <Empty icon={Lightbulb} title="Nothing learnt yet">
      Learnings are recorded after each milestone, and when a run gives up an approach.
    </Empty>
  );

  return (
    <NarrowPage
      title="Learnings"
      description="What worked in earlier runs, and what was given up. The lead and the planner read the ones that fit."
    >
      <Field
        label="Search learnings"
        hideLabel
        type="search"
        placeholder="Search learnings"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        className="mb-3 sm:max-w-xs"
      />
      <Card>
        <Loaded query={learnings}>
          {(loaded) =>
            loaded.length === 0 ? (
              nothing
            ) : (
              <ul className="divide-y">
                {loaded.map((learning) => (
                  <LearningRow key={learning.id} orgId={orgId} learning={learning} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
      <ShowMore query={learnings}>Show more learnings</ShowMore>
    </NarrowPage>
  );
}
