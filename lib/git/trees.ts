import { Memory } from "./memory";
import { git, objectId, records, type Repository } from "./run-git";

const KEPT_COMMITS = 5000;
const KEPT_ENTRIES = 100_000;

interface TreeEntry {
  mode: string;
  id: string;
}

const trees = new Memory<string>(KEPT_COMMITS, () => 1);
/** A longer listing is kept too, alone: it is the dearest to read again. */
const listings = new Memory<ReadonlyMap<string, TreeEntry>>(KEPT_ENTRIES, ({ size }) =>
  Math.min(size + 1, KEPT_ENTRIES),
);

export async function treeOf(repository: Repository, commit: string): Promise<string> {
  return trees.recall(repository, commit, () =>
    git(repository, ["rev-parse", "--verify", `${objectId(commit)}^{tree}`]),
  );
}

export function noteTreeOf(repository: Repository, commit: string, tree: string): void {
  trees.learn(repository, commit, tree);
}

/**
 * For a question about a commit's files alone: its tree where that is known, and otherwise the commit. A candidate and
 * the commit that lands then share their answers.
 */
export function contentOf(repository: Repository, commit: string): string {
  return trees.peek(repository, commit) ?? objectId(commit);
}

/** Every file, symbolic link and submodule of a commit or a tree, by path. */
export async function entriesOf(repository: Repository, commit: string): Promise<ReadonlyMap<string, TreeEntry>> {
  const content = contentOf(repository, commit);
  return listings.recall(repository, content, async () => {
    const listing = records(await git(repository, ["ls-tree", "-r", "-z", content]));
    return new Map(
      listing.map((record) => {
        const tab = record.indexOf("\t");
        const [mode = "", , id = ""] = record.slice(0, tab).split(" ");
        return [record.slice(tab + 1), { mode, id }];
      }),
    );
  });
}
