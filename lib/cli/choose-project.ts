import type { Api } from "@/lib/client/api";
import { allPages } from "@/lib/client/paging";
import { AppError } from "@/lib/contracts/errors";
import type { ProjectSummary, ProjectView } from "@/lib/contracts/projects";
import { type Checkout, rememberedProject, remoteUrls } from "./git/checkout";
import type { Server } from "./server";
import { tell } from "./terminal/output";

const MOST_LISTED = 20;

export interface ProjectChoice {
  org?: string;
  project?: string;
  newProject?: string;
}

interface Named {
  id: string;
  name: string;
}

/** The one that is named, or else the checkout's own, which its first run makes. */
export async function chooseProject(
  server: Server,
  choice: ProjectChoice,
  checkout: Checkout | null,
): Promise<ProjectView> {
  const { api } = server;
  const organisations = await chooseOrganisations(api, choice.org);
  if (choice.newProject) return createProject(api, organisations, choice.newProject);

  const lists = organisations.map(({ id }) => allPages("projects", (page) => api.listProjects(id, page)));
  const projects = (await Promise.all(lists)).flat().filter(({ demo }) => !demo);
  if (choice.project) return api.getProject(pick(projects, choice.project, "project").id);
  if (!checkout) throw unclear("This is not a git checkout, so give --project or --new-project.", projects);

  const own = await projectOfCheckout(server, projects);
  if (own) return api.getProject(own.id);
  // A name alone does not show that it is the same code, and a push cannot be taken back.
  const namesakes = projects.filter(({ name }) => sameName(name, checkout.name));
  if (namesakes.length === 0) return createProject(api, organisations, checkout.name);
  throw unclear(`A project is already called ${checkout.name}. Give --project to use it, or --new-project.`, namesakes);
}

/** All of the person's, unless one is named. */
export async function chooseOrganisations(api: Api, named?: string): Promise<Named[]> {
  const { organisations } = await api.getAccount();
  return named ? [pick(organisations, named, "organisation")] : organisations;
}

export async function projectOfCheckout<Project extends Pick<ProjectSummary, "id" | "cloneUrl">>(
  server: Server,
  projects: Project[],
): Promise<Project | undefined> {
  const [remembered, remotes] = await Promise.all([rememberedProject(server.url), remoteUrls()]);
  // By path, because one server may have several addresses.
  const isCloned = ({ cloneUrl }: Project) => remotes.some((url) => url.endsWith(new URL(cloneUrl).pathname));
  return projects.find(({ id }) => id === remembered) ?? projects.find(isCloned);
}

async function createProject(api: Api, organisations: Named[], name: string): Promise<ProjectView> {
  const [organisation, another] = organisations;
  if (!organisation) throw new AppError("conflict", "You are in no organisation. Make or join one in the browser.");
  if (another)
    throw unclear("Give --org to say where the new project belongs, or --project to use one.", organisations);
  const project = await api.createProject(organisation.id, { name });
  tell(`Made the project ${name} in ${organisation.name}.`);
  return project;
}

function pick<Item extends Named>(items: Item[], wanted: string, kind: string): Item {
  const matches = items.filter(({ id, name }) => id === wanted || sameName(name, wanted));
  if (matches.length > 1) throw unclear(`More than one ${kind} is called ${wanted}. Give its id.`, matches);
  if (!matches[0]) throw unclear(`You have no ${kind} ${wanted}.`, items);
  return matches[0];
}

function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

function unclear(sentence: string, choices: Named[]): AppError {
  const lines = choices.slice(0, MOST_LISTED).map(({ id, name }) => `${id}  ${name}`);
  return new AppError("invalid", [sentence, ...lines].join("\n"));
}
