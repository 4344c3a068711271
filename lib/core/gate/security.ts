import type { Attempt, Task } from "../state";
import { candidateOf } from "./candidate";

const SENSITIVE =
  /\b(o?auth|authn|authz|authenticat\w*|authori[sz]\w*|log ?ins?|sign ?(in|up)|passwords?|credentials?|secrets?|(api|private|signing) ?keys?|(access|bearer|auth|session|api|refresh|reset) ?tokens?|jwt|cookies?|csrf|(en|de)crypt\w*|permissions?|sql\w*|query|queries)\b/i;

/** `src/authMiddleware.ts` and `api_key` become words. */
const spaced = (text: string): string => text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_\-./]/g, " ");

/** A reviewer raised a concern, now or earlier, or the task touches authentication, secrets or queries. */
export function needsSecurityReview(task: Task, attempt: Attempt): boolean {
  if (attempt.securityConcerns.length > 0 || task.failures.some(({ securityConcern }) => securityConcern)) return true;
  return [task.title, task.description, ...candidateOf(attempt).files].some((text) => SENSITIVE.test(spaced(text)));
}
