import { unescape } from "node:querystring";
import { metrics } from "@/lib/platform/metrics";

type PathParams = Record<string, string | string[] | undefined>;

/** Call what it returns once the answer's status is known. */
export function timeRequest(request: Request): (params: PathParams | undefined, status: number) => void {
  const stopTimer = metrics().requestSeconds.startTimer();
  return (params, status) => void stopTimer({ method: request.method, route: patternOf(request, params), status });
}

/** Such as /api/v1/runs/{id}. Nothing that a caller chose is left in it, or each id would be a series of its own. */
function patternOf({ url }: Request, params: PathParams = {}): string {
  const names = new Map<string, string>();
  for (const [name, value = []] of Object.entries(params)) {
    for (const part of [value].flat()) names.set(part, `{${name}}`);
  }
  const segments = new URL(url).pathname
    .split("/")
    .map((segment) => names.get(segment) ?? names.get(unescape(segment)) ?? unescape(segment));
  // A parameter that takes the rest of the path is named once.
  return segments.filter((segment, index) => segment !== segments[index - 1]).join("/");
}
