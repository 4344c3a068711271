import { useQuery } from "@tanstack/react-query";
import {
  Activity,
  Boxes,
  Building2,
  Files,
  Folder,
  Inbox,
  KeyRound,
  type LucideIcon,
  Plus,
  Settings,
  User,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { ORGANISATION_PAGES, type Page, pagesFor } from "../organisation-pages";
import { queries } from "../queries";
import { RUN_STATUSES } from "../status-pill";
import { useRole } from "../use-can";
import type { Command, CommandGroup } from "./commands";

const FIRST_PAGES: Page[] = [
  { path: "", label: "Home", icon: Inbox },
  { path: "new", label: "New project", icon: Plus, needs: "project.create" },
];

const PROJECT_PAGES: Page[] = [
  { path: "files", label: "Files", icon: Files },
  { path: "environment", label: "Environment", icon: Boxes },
  { path: "settings", label: "Settings", icon: Settings, needs: "project.change" },
];

/** Listed before anything is typed. */
const LATEST = 5;

/** Everywhere that this person can go from a page of the organisation `orgId`, or of none. */
export function usePlaces(orgId: string | undefined): { groups: CommandGroup[]; loading: boolean } {
  const router = useRouter();
  const enabled = orgId !== undefined;
  const account = useQuery(queries.account());
  const projects = useQuery({ ...queries.projects(orgId ?? ""), enabled });
  const runs = useQuery({ ...queries.runs(orgId ?? ""), enabled });
  const organisations = account.data?.organisations ?? [];
  const role = useRole(orgId);

  function place(href: string, label: string, icon: LucideIcon, more?: Partial<Command>): Command {
    return { id: href, label, icon, run: () => router.push(href), ...more };
  }

  function pagesOf(owner: string, pages: Page[], more?: Partial<Command>): Command[] {
    return pagesFor(role, pages).map(({ path, label, icon }) =>
      place(path ? `${owner}/${path}` : owner, label, icon, more),
    );
  }

  const ofOrganisation = (pages: Page[]) => (role ? pagesOf(`/orgs/${orgId}`, pages) : []);
  const ofProjects = projects.data?.flatMap(({ id, name }, index) => [
    place(`/projects/${id}`, name, Folder, { onlyIfSought: index >= LATEST }),
    ...pagesOf(`/projects/${id}`, PROJECT_PAGES, { detail: name, onlyIfSought: true }),
  ]);
  const ofRuns = runs.data?.map(({ id, title, project, status }, index) =>
    place(`/runs/${id}`, title, Activity, {
      detail: `${project.name} · ${RUN_STATUSES[status].label}`,
      onlyIfSought: index >= LATEST,
    }),
  );
  const others = organisations
    .filter(({ id }) => id !== orgId)
    .map(({ id, name }) => place(`/orgs/${id}`, name, Building2));

  const groups = [
    { heading: "Go to", commands: ofOrganisation(FIRST_PAGES) },
    { heading: "Projects", commands: ofProjects ?? [] },
    { heading: "Runs", commands: ofRuns ?? [] },
    { heading: "Organisation", commands: ofOrganisation(ORGANISATION_PAGES) },
    { heading: "Switch organisation", commands: [...others, place("/orgs/new", "New organisation", Plus)] },
    {
      heading: "Account",
      commands: [place("/account", "Your account", User), place("/account/tokens", "Personal tokens", KeyRound)],
    },
  ];
  return { groups, loading: [account, projects, runs].some(({ isLoading }) => isLoading) };
}
