import { isRequest, type Places, type Promises } from "./promises";

const isWord = (trait: string) => trait.startsWith("=");
const isLimit = (trait: string) => /^\w+:/.test(trait);
const isDefault = (trait: string) => trait.startsWith("default:");

/** Whether every value that `trait` stands for is among those of `traits`. */
function isCovered(trait: string, traits: string[]): boolean {
  if (traits.includes(trait) || (traits.includes("any") && trait !== "absent")) return true;
  return trait === "integer" ? traits.includes("number") : isWord(trait) && traits.includes("string");
}

/** Whether whatever kept to the old limits also keeps to this one. */
function isImplied(limit: string, old: string[]): boolean {
  const [kind = "", bound] = limit.split(":");
  const before = old.find((trait) => trait.startsWith(`${kind}:`))?.slice(kind.length + 1);
  if (before === undefined) return false;
  if (/max/i.test(kind)) return Number(bound) >= Number(before);
  return /min/i.test(kind) ? Number(bound) <= Number(before) : bound === before;
}

/** A request may accept more than it did, and never less. */
function narrowings(old: string[], now: string[]): string[] {
  return [
    ...old.filter((trait) => !isLimit(trait) && !isCovered(trait, now)).map((trait) => `can no longer be ${trait}`),
    ...now
      .filter((trait) => isLimit(trait) && !isDefault(trait) && !isImplied(trait, old))
      .map((limit) => `is now held to ${limit}`),
    ...old.filter((trait) => isDefault(trait) && !now.includes(trait)).map(() => "has another default"),
  ];
}

/** An answer may gain words, and may not become of another type, or null, or go missing. */
function widenings(old: string[], now: string[]): string[] {
  const isNewWord = (trait: string) => isWord(trait) && old.some(isWord);
  return [
    ...now.filter((trait) => !isNewWord(trait) && !isCovered(trait, old)).map((trait) => `may now be ${trait}`),
    ...old.filter((trait) => isWord(trait) && !now.includes(trait)).map((word) => `is never ${word} now`),
  ];
}

/** A field is only demanded of old clients if they already send the object that holds it. */
function newDemands(old: Places, now: Places): string[] {
  return [...now].flatMap(([place, traits]) => {
    if (old.has(place) || traits.includes("absent") || /[\]})>]$/.test(place)) return [];
    const holder = /^(.*)\.[^.]*$/.exec(place)?.[1];
    return holder === undefined || old.get(holder)?.includes("object") ? [`${place} is now required`] : [];
  });
}

/** Each way in which a client that was written against `kept` could fail, as a sentence. */
export function breachesOf(kept: Promises, present: Promises): string[] {
  return [...kept].flatMap(([subject, old]) => {
    const now = present.get(subject);
    if (!now) return isRequest(subject) ? [] : [`${subject.replace(/ gives$/, "")} is gone`];

    const compare = isRequest(subject) ? narrowings : widenings;
    const changes = [...old].flatMap(([place, traits]) => {
      const current = now.get(place);
      if (!current) return place === "token" ? [] : [`${place} is gone`];
      return compare(traits, current).map((change) => `${place} ${change}`);
    });
    return [...changes, ...(isRequest(subject) ? newDemands(old, now) : [])].map((change) => `${subject}: ${change}`);
  });
}
