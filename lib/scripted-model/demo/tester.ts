import type { TesterAnswer } from "@/lib/contracts/answers/tester";
import type { SessionStart } from "../sessions";
import { answer, narrating, quote, shell, type Step } from "../steps";

const ORIGIN = "http://127.0.0.1:4310";
const BROWSER_MODULE = /import \{ launchBrowser \} from "[^"]+";/;

const START = `PORT=4310 setsid --fork npm start > /tmp/app.log 2>&1 < /dev/null; curl -sS -o /dev/null -w 'GET / answers %{http_code}' --retry 30 --retry-delay 1 --retry-connrefused ${ORIGIN}/`;

const USE_THE_FORM = `
const browser = await launchBrowser();
const page = await browser.newPage();
await page.goto("${ORIGIN}/");
await page.getByLabel("Long address").fill("https://example.com/a/long/address");
await page.getByRole("button", { name: "Shorten" }).click();
const link = await page.getByRole("link").getAttribute("href");
const response = await fetch(link, { redirect: "manual" });
console.log(link, "answers", response.status, "and leads to", response.headers.get("location"));
await browser.close();`;

const shorten = (url: string): Step => shell(`curl -si -d ${quote(JSON.stringify({ url }))} ${ORIGIN}/api/links`);

/** The commands really run. A script cannot read what they print, so its summary claims only that they did. */
export function testerSteps({ prompt }: SessionStart): Step[] {
  const importBrowser = BROWSER_MODULE.exec(prompt)?.[0];
  const inBrowser = shell(
    `node --input-type=module -e ${quote(`${importBrowser}${USE_THE_FORM}`.replaceAll("\n", " "))}`,
  );
  const tried = importBrowser ? "the form in a browser, and the API" : "the API";
  return [
    narrating("I will start the app as its users would.", shell(START)),
    ...(importBrowser ? [narrating("First the form, and the link that it gives.", inBrowser)] : []),
    narrating("The API, with a good address.", shorten("https://example.com/")),
    narrating("And with one that must be refused.", shorten("javascript:alert(1)")),
    answer({
      findings: [],
      summary: `Started the app and used ${tried}. The demo's tester is scripted, so it does not judge what it saw.`,
    } satisfies TesterAnswer),
  ];
}
