import { z } from "zod";
import { apiUrlOf, fullName, type HostedRepository } from "@/lib/core/git-host/addresses";
import { hostUserSchema, isOurLabel } from "@/lib/core/git-host/label-event";
import {
  commentSchema,
  type HostApi,
  issueSchema,
  pullSchema,
  pullWithHeadSchema,
  readAnswer,
  repositorySchema,
} from "./host-api";
import { type HostFetch, nullIfMissing } from "./host-fetch";

/** An event's time and that of its entry in the issue's timeline are taken one after the other. */
const SAME_MOMENT_MS = 10_000;

/** An entry about a label has the body "1" if that was put on. An empty timeline is null. */
const timelineSchema = z
  .array(
    z.object({
      body: z.string(),
      label: z.object({ name: z.string() }).nullish(),
      user: hostUserSchema.nullish(),
      created_at: z.string(),
    }),
  )
  .nullable();

export function giteaApi(repository: HostedRepository, fetch: HostFetch): HostApi {
  async function call(method: string, path: string, body?: object): Promise<unknown> {
    const response = await fetch(`${apiUrlOf("gitea", repository)}/repos/${fullName(repository)}${path}`, {
      method,
      headers: { accept: "application/json", "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    return response.json().catch(() => null);
  }

  return {
    async check() {
      readAnswer(repositorySchema, await call("GET", ""));
    },
    findPull: ({ base, head }) =>
      call("GET", `/pulls/${encodeURIComponent(base)}/${encodeURIComponent(head)}`).then(
        (pull) => readAnswer(pullSchema, pull),
        nullIfMissing,
      ),
    getPull: async (number) => readAnswer(pullWithHeadSchema, await call("GET", `/pulls/${number}`)),
    createPull: async (pull) => readAnswer(pullSchema, await call("POST", "/pulls", pull)),
    setPullBody: async (number, body) => void (await call("PATCH", `/pulls/${number}`, { body })),
    setStatus: async (commit, status) => void (await call("POST", `/statuses/${commit}`, status)),
    getIssue: async (number) => readAnswer(issueSchema, await call("GET", `/issues/${number}`)),
    async confirmLabelling(told) {
      const at = Date.parse(told.at);
      const [since, before] = [at - SAME_MOMENT_MS, at + SAME_MOMENT_MS].map((ms) => new Date(ms).toISOString());
      const timeline = await call("GET", `/issues/${told.number}/timeline?since=${since}&before=${before}`);
      const distance = (time: string): number => Math.abs(Date.parse(time) - at);
      const [nearest] = (readAnswer(timelineSchema, timeline) ?? [])
        .filter(({ label, body }) => label && isOurLabel(label) && body === "1")
        .sort((a, b) => distance(a.created_at) - distance(b.created_at));
      return nearest ? { ...told, at: nearest.created_at, by: nearest.user?.login ?? told.by } : null;
    },
    // Only a repository's admin may ask for someone's permission, but any reader may list those who can write.
    mayLabel: async (login) =>
      readAnswer(hostUserSchema.array(), await call("GET", "/assignees")).some((user) => user.login === login),
    listComments: async (issue, since) =>
      readAnswer(commentSchema.array(), await call("GET", `/issues/${issue}/comments?since=${since.toISOString()}`)),
    createComment: async (issue, body) =>
      readAnswer(commentSchema, await call("POST", `/issues/${issue}/comments`, { body })),
    setCommentBody: async (id, body) => void (await call("PATCH", `/issues/comments/${id}`, { body })),
  };
}
