/** Paragraphs of about `length` characters in all. */
export function prose(topic, length) {
  const sentence = (number) =>
    `Rule ${number} for ${topic}: a café’s total is kept in € and is never rounded twice.\n\n`;
  return Array.from({ length: Math.ceil(length / sentence(10).length) }, (_, number) => sentence(number)).join("");
}

export const section = (title, length, marks = "##") => `${marks} ${title}\n\n${prose("the till", length)}`;

export const PREAMBLE = "# Till\n\nA till for small shops.\n\n";
export const FENCE = "```sh\n## not a heading\nnpm install\n```\n\n";
export const SPECIFICATION = `${PREAMBLE}${section("Sales", 9000)}${FENCE}Refunds\n-------\n\n${prose("refunds", 9000)}${section("Reports", 9000)}`;
