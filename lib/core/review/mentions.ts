interface Mentionable {
  name: string;
  email: string;
}

const WORD = /[\p{L}\p{N}_]/u;

/** Those whose name or address follows an `@`. The longest fit wins, so "@Al Gray" does not also mean Al. */
export function mentionedIn<Member extends Mentionable>(text: string, members: Member[]): Member[] {
  const mentioned = text
    .toLowerCase()
    .split(/(?<![\p{L}\p{N}_])@/u)
    .slice(1)
    .flatMap((rest) => {
      const fits = members.map((member) => Math.max(fit(rest, member.name), fit(rest, member.email)));
      const longest = Math.max(...fits);
      return members.filter((_, index) => longest > 0 && fits[index] === longest);
    });
  return [...new Set(mentioned)];
}

function fit(text: string, name: string): number {
  const wanted = name.toLowerCase();
  return text.startsWith(wanted) && !WORD.test(text.charAt(wanted.length)) ? wanted.length : 0;
}

/** What mentions this member and no other. */
export function mentionOf(member: Mentionable, members: Mentionable[]): string {
  const namesakes = members.filter(({ name }) => name.toLowerCase() === member.name.toLowerCase());
  return `@${namesakes.length > 1 ? member.email : member.name}`;
}
