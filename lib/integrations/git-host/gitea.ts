import { apiUrlOf, fullName, type HostedRepository } from "@/lib/core/git-host/addresses";
import { commentSchema, type HostApi, issueSchema, pullSchema, readAnswer, repositorySchema } from "./host-api";
import { type HostFetch, nullIfMissing } from "./host-fetch";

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
    getPull: async (number) => readAnswer(pullSchema, await call("GET", `/pulls/${number}`)),
    createPull: async (pull) => readAnswer(pullSchema, await call("POST", "/pulls", pull)),
    setPullBody: async (number, body) => void (await call("PATCH", `/pulls/${number}`, { body })),
    setStatus: async (commit, status) => void (await call("POST", `/statuses/${commit}`, status)),
    getIssue: async (number) => readAnswer(issueSchema, await call("GET", `/issues/${number}`)),
    listComments: async (issue, since) =>
      readAnswer(commentSchema.array(), await call("GET", `/issues/${issue}/comments?since=${since.toISOString()}`)),
    createComment: async (issue, body) =>
      readAnswer(commentSchema, await call("POST", `/issues/${issue}/comments`, { body })),
    setCommentBody: async (id, body) => void (await call("PATCH", `/issues/comments/${id}`, { body })),
  };
}
