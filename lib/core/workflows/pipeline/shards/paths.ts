import type { Task } from "../../../state";

export type Shardable = Pick<Task, "description" | "narrowedTo" | "expectedFiles">;

/** A bare word with one of these endings is taken for a file. With any other, it may as well be `user.name`. */
const FILE_ENDING =
  /\.(c|cc|cpp|cs|css|go|h|html|java|jsx?|json|kt|[cm][jt]s|mdx?|php|py|rb|rs|rst|scss|sh|sql|svelte|swift|toml|tsx?|txt|vue|xml|ya?ml)$/;
const WITHOUT_ENDING = /^((Docker|Gem|Make|Proc|Rake)file|\.(\w+ignore|\w{2,}rc|editorconfig|env\.\w+|gitattributes))$/;
/** Products such as Node.js. */
const PRODUCT = /^[A-Z][a-z]+\.js$/;
/** Addresses, packages and media types have slashes too. */
const NO_PATH = /:\/\/|^node:|^@|^[\w.-]+\.(com|org|net|io|dev)\/|^(application|text|image)\/[a-z+-]+$/;

/** The plan's expected files, and the files and folders that the task's text names. In order, each once. */
export function pathsNamedIn({ description, narrowedTo, expectedFiles }: Shardable): string[] {
  const inText = [description, narrowedTo ?? ""].flatMap((text) =>
    // Every second piece is inline code. In a fence, a slash is mostly a division or a package's, so it counts as prose.
    text
      .replace(/`{3,}/g, " ")
      .split("`")
      .flatMap((piece, index) => wordsOf(piece).filter(isPath(index % 2 === 1))),
  );
  const paths = [...expectedFiles, ...inText].map(tidy).filter(isInRepository);
  return [...new Set(paths)].sort();
}

function wordsOf(text: string): string[] {
  return text
    .split(/[\s,;"'“”‘’<>|，。、]+|\]\(/)
    .filter((word) => word.length <= 500)
    .map((word) => word.replace(/^\((?![^/]*\)\/)|^\[(?![^/]*\][/.])|^\*\*(?!\/)|(:\d+)*[.:!?)\]]*$/g, ""))
    .map((word) => word.replace(/(?<=\w)\*\*$/, ""));
}

function isPath(inCode: boolean): (word: string) => boolean {
  return (word) => {
    if (NO_PATH.test(word)) return false;
    if (WITHOUT_ENDING.test(word)) return true;
    if (!word.includes("/")) return /^[^.*(]/.test(word) && FILE_ENDING.test(word) && (inCode || !PRODUCT.test(word));
    // Outside code, "and/or" and "1/2.5" are no paths.
    return inCode || /(\/|\*|\.[a-z]\w*)$/i.test(word);
  };
}

/** A pattern such as `src/a/*.ts` stands for its folder. */
function tidy(path: string): string {
  const star = path.indexOf("*");
  const literal = star < 0 ? path : path.slice(0, path.lastIndexOf("/", star) + 1);
  return literal.normalize().replace(/^(\.\/)+/, "");
}

function isInRepository(path: string): boolean {
  return path !== "" && path !== "." && !path.startsWith("/") && !path.split("/").includes("..");
}

/** Whether `path` is `allowed` itself or lies under it. An accent counts the same however it is encoded. */
export function isUnder(path: string, allowed: string): boolean {
  return `${path.normalize()}/`.startsWith(allowed.endsWith("/") ? allowed : `${allowed}/`);
}

/** Those of `changed` that a shard may not touch. One with no allowed paths may touch any. */
export function pathsOutside(allowed: string[], changed: string[]): string[] {
  return allowed.length === 0 ? [] : changed.filter((path) => !allowed.some((own) => isUnder(path, own)));
}
