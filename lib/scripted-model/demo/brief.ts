/** The only brief that the demo's script answers. */
export const DEMO = {
  projectName: "Link shortener",
  brief: `Build a small link shortener.

People paste a long address into a page and get a short link back. Opening the short link sends them on to the long address. Scripts can do the same through a JSON API.

It must never hand out a link to anything but a web page, and redirects should feel instant. Use Node alone, with no dependencies; keeping the links in memory is fine.`,
} as const;
