import { request as octokit } from "@octokit/request";
import { z } from "zod";
import { apiUrlOf, type HostedRepository } from "@/lib/core/git-host/addresses";
import {
  type Comment,
  commentSchema,
  type HostApi,
  issueSchema,
  pullSchema,
  pullWithHeadSchema,
  readAnswer,
  repositorySchema,
} from "./host-api";
import { type HostFetch, nullIfMissing } from "./host-fetch";

const PAGE_SIZE = 100;
const MAX_PAGES = 5;

/** `permission` gives "write" for a maintainer, but only "read" for the role that does triage. */
const accessSchema = z.object({ permission: z.string(), role_name: z.string().optional() });

export function gitHubApi(repository: HostedRepository, fetch: HostFetch): HostApi {
  const request = octokit.defaults({
    baseUrl: apiUrlOf("github", repository),
    headers: { accept: "application/vnd.github+json", "user-agent": "proofline", "x-github-api-version": "2022-11-28" },
    request: { fetch },
  });
  const at = { owner: repository.owner, repo: repository.name };

  return {
    async check() {
      readAnswer(repositorySchema, await dataOf(request("GET /repos/{owner}/{repo}", at)));
    },
    async findPull({ head }) {
      const found = request("GET /repos/{owner}/{repo}/pulls", { ...at, head: `${at.owner}:${head}`, state: "all" });
      return readAnswer(pullSchema.array(), await dataOf(found))[0] ?? null;
    },
    async getPull(pull_number) {
      const pull = request("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...at, pull_number });
      return readAnswer(pullWithHeadSchema, await dataOf(pull));
    },
    async createPull(pull) {
      return readAnswer(pullSchema, await dataOf(request("POST /repos/{owner}/{repo}/pulls", { ...at, ...pull })));
    },
    async setPullBody(pull_number, body) {
      await dataOf(request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", { ...at, pull_number, body }));
    },
    async setStatus(sha, status) {
      await dataOf(request("POST /repos/{owner}/{repo}/statuses/{sha}", { ...at, sha, ...status }));
    },
    async getIssue(issue_number) {
      const issue = request("GET /repos/{owner}/{repo}/issues/{issue_number}", { ...at, issue_number });
      return readAnswer(issueSchema, await dataOf(issue));
    },
    confirmLabelling: (told) => Promise.resolve(told),
    async mayLabel(username) {
      const asked = request("GET /repos/{owner}/{repo}/collaborators/{username}/permission", { ...at, username });
      const access = readAnswer(accessSchema.nullable(), await dataOf(asked).catch(nullIfMissing));
      return access?.permission === "admin" || access?.permission === "write" || access?.role_name === "triage";
    },
    async listComments(issue_number, since) {
      const comments: Comment[] = [];
      for (let page = 1; page <= MAX_PAGES && comments.length === (page - 1) * PAGE_SIZE; page += 1) {
        const query = { ...at, issue_number, since: since.toISOString(), page, per_page: PAGE_SIZE };
        const listed = request("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", query);
        comments.push(...readAnswer(commentSchema.array(), await dataOf(listed)));
      }
      return comments;
    },
    async createComment(issue_number, body) {
      const made = request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", { ...at, issue_number, body });
      return readAnswer(commentSchema, await dataOf(made));
    },
    async setCommentBody(comment_id, body) {
      await dataOf(request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", { ...at, comment_id, body }));
    },
  };
}

/** Octokit wraps what `fetch` rejects with in an error of its own. */
async function dataOf(response: Promise<{ data: unknown }>): Promise<unknown> {
  try {
    return (await response).data;
  } catch (error) {
    throw (error as Error).cause ?? error;
  }
}
