import { LRUCache } from "lru-cache";
import { type GitOptions, type GitResult, type Repository, runGit } from "./run-git";

/** An idle process gives the memory back. */
const KEPT_MS = 5 * 60_000;
const KEPT_OUTPUT_BYTES = 16 * 1024 * 1024;

/**
 * What git said about objects. They never change, so only what is asked by id may be kept: nothing about a ref.
 * Starting git costs far more than most of its answers, and each phase asks much that the last one did.
 */
export class Memory<Answer extends object | string> {
  private readonly known: LRUCache<string, Answer>;
  private readonly awaited = new Map<string, Promise<Answer>>();

  /** An answer that is larger than `capacity` is not kept. */
  constructor(capacity: number, sizeOf: (answer: Answer) => number) {
    this.known = new LRUCache({
      maxSize: capacity,
      sizeCalculation: sizeOf,
      ttl: KEPT_MS,
      ttlAutopurge: true,
    });
  }

  peek(repository: Repository, question: string): Answer | undefined {
    return this.known.get(keyOf(repository, question));
  }

  learn(repository: Repository, question: string, answer: Answer): Answer {
    this.known.set(keyOf(repository, question), answer);
    return answer;
  }

  /** Those who ask at the same time share one answer. A failure is not kept. */
  async recall(repository: Repository, question: string, ask: () => Promise<Answer>): Promise<Answer> {
    const key = keyOf(repository, question);
    const found = this.known.get(key) ?? this.awaited.get(key);
    if (found) return found;
    const asking = ask().then((answer) => this.learn(repository, question, answer));
    this.awaited.set(key, asking);
    return asking.finally(() => this.awaited.delete(key));
  }
}

/** With the repository, so that an id from another tenant's finds nothing. */
const keyOf = ({ path }: Repository, question: string): string => `${path}\0${question}`;

const ENTRY_BYTES = 2048;
const outputs = new Memory<GitResult>(KEPT_OUTPUT_BYTES, ({ stdout }) => stdout.length + ENTRY_BYTES);

/** For a command that only reads, and that names every object by its id. */
export function askGit(repository: Repository, args: string[], options: GitOptions = {}): Promise<GitResult> {
  return outputs.recall(repository, JSON.stringify([args, options]), () => runGit(repository, args, options));
}
