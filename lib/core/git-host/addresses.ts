import type { GitHostKind } from "@/lib/contracts/git-host";

export interface HostedRepository {
  /** Where the host is served: its origin, and the path that some Giteas live under. */
  site: string;
  owner: string;
  name: string;
}

interface IssueAddress {
  repository: HostedRepository;
  number: number;
}

const REPOSITORY_PATH = /^(.*)\/([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/;
/** Nine digits always fit the database's integer. */
const ISSUE_PATH = /^(.*)\/issues\/([1-9]\d{0,8})\/?$/;
const MAX_ADDRESS_LENGTH = 1000;

/** Null for an address that does not end in an owner and a name. */
export function repositoryAt(address: string): HostedRepository | null {
  if (!URL.canParse(address)) return null;
  const { origin, pathname } = new URL(address);
  const [, prefix, owner, name] = REPOSITORY_PATH.exec(pathname) ?? [];
  return owner && name ? { site: origin + prefix, owner, name } : null;
}

/** Null unless the text is an issue's address and nothing else. A link to one of its comments counts. */
export function issueAt(text: string): IssueAddress | null {
  const address = text.trim();
  if (address.length > MAX_ADDRESS_LENGTH || !/^https?:\/\/\S+$/i.test(address) || !URL.canParse(address)) return null;
  const { origin, pathname } = new URL(address);
  const [, path, number] = ISSUE_PATH.exec(pathname) ?? [];
  const repository = number ? repositoryAt(origin + path) : null;
  return repository && { repository, number: Number(number) };
}

export const fullName = ({ owner, name }: HostedRepository): string => `${owner}/${name}`;

const pageOf = (repository: HostedRepository): string => `${repository.site}/${fullName(repository)}`;

export const issueUrl = ({ repository, number }: IssueAddress): string => `${pageOf(repository)}/issues/${number}`;

export function pullRequestUrl(kind: GitHostKind, repository: HostedRepository, number: number): string {
  return `${pageOf(repository)}/${kind === "github" ? "pull" : "pulls"}/${number}`;
}

/** Whether `url` is one of the repository's pages. Neither host minds the case of a name. */
export function isPageOf(repository: HostedRepository, url: string): boolean {
  return url.toLowerCase().startsWith(`${pageOf(repository).toLowerCase()}/`);
}

/** GitHub's own servers keep their API on a host beside the site. */
const isRunByGitHub = (site: string): boolean => /^https:\/\/(github\.com|[\w-]+\.ghe\.com)$/.test(site);

/** Null for a server of someone's own, which may be either. */
export function kindOf({ site }: HostedRepository): GitHostKind | null {
  if (isRunByGitHub(site)) return "github";
  return site === "https://gitea.com" ? "gitea" : null;
}

/** It follows from the upstream's address, so the token can be sent nowhere else. */
export function apiUrlOf(kind: GitHostKind, { site }: HostedRepository): string {
  if (kind === "gitea") return `${site}/api/v1`;
  return isRunByGitHub(site) ? site.replace("https://", "https://api.") : `${site}/api/v3`;
}
