import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import { CHECK_FILES } from "./files/checks";

export function checkCommand(file: keyof typeof CHECK_FILES): string {
  return `node /checks/${file}`;
}

export const CRITERIA: CriteriaAnswer = {
  criteria: [
    {
      id: "C1",
      kind: "success",
      text: "The server starts, and an unknown link answers 404 with a message.",
      command: checkCommand("unknown-link.mjs"),
    },
    {
      id: "C2",
      kind: "success",
      text: "The API turns a long address into a short link that redirects to it.",
      command: checkCommand("round-trip.mjs"),
    },
    {
      id: "C3",
      kind: "anti",
      text: "No link is handed out for anything but an http or https address.",
      command: checkCommand("web-pages-only.mjs"),
    },
    {
      id: "C4",
      kind: "metric",
      text: "The median redirect takes 50 ms at most.",
      command: checkCommand("redirect-time.mjs"),
      target: { op: "<=", value: 50, unit: "ms" },
    },
    {
      id: "C5",
      kind: "success",
      text: "The page has a labelled form, and submitting it shows a short link that works.",
      command: checkCommand("page.mjs"),
    },
  ],
  files: Object.entries(CHECK_FILES).map(([path, content]) => ({ path, content })),
  interface: [
    "- `node src/server.js` listens on `PORT` (0 picks a free one) and prints `Listening on <origin>`.",
    "- `POST /api/links` takes `{ url }` and answers 201 `{ code, shortUrl }`, or 400 `{ error }`.",
    "- `GET /<code>` answers 302, or 404 `{ error }`.",
    '- `GET /` shows a form whose `url` field is labelled "Long address".',
    '- `POST /` takes that form and shows the link as `<a id="short-link" href="…">`.',
  ].join("\n"),
};
