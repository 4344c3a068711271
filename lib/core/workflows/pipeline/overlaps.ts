import { diffOf } from "./board";
import { isUnder } from "./shards/paths";
import type { Card } from "./state";

/** `card` changed `paths`, and so did `owner`, who has the better right to them. */
interface Overlap {
  card: Card;
  owner: Card;
  paths: string[];
}

/** Among one role's cards. A file belongs to a diff that is applied already, else to its shard, else to the first. */
export function overlapsAmong(cards: Card[]): Overlap[] {
  const writers = new Map<string, Card[]>();
  for (const card of cards.filter(({ status }) => status === "held" || status === "applied"))
    for (const path of diffOf(card)?.paths ?? []) writers.set(path, [...(writers.get(path) ?? []), card]);

  const overlaps: Overlap[] = [];
  for (const [path, all] of writers) {
    const owner =
      all.find(({ status }) => status === "applied") ??
      all.find(({ paths }) => paths.some((allowed) => isUnder(path, allowed))) ??
      all[0];
    for (const card of all) {
      if (!owner || card === owner || card.status !== "held") continue;
      const known = overlaps.find((overlap) => overlap.card === card && overlap.owner === owner);
      if (known) known.paths.push(path);
      else overlaps.push({ card, owner, paths: [path] });
    }
  }
  return overlaps;
}
