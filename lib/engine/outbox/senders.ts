import { noticeChannelSchema } from "@/lib/contracts/notices";
import { postIssueComments } from "../git-host/issue-comments";
import { openPullRequests } from "../git-host/pull-requests";
import { deliverNotices } from "../notices/deliver";
import { deliverWebhooks } from "../webhooks/deliver";

interface Sender {
  warning: string;
  /** Sends some of what is due, and says whether there was any. */
  send: (until: AbortSignal) => Promise<boolean>;
}

/** Each gets a loop of its own, so that a dead mail server delays nothing but mail. */
export const SENDERS: Sender[] = [
  ...noticeChannelSchema.options.map((channel) => ({
    warning: "Notices cannot be sent",
    send: () => deliverNotices(channel),
  })),
  { warning: "Webhooks cannot be sent", send: deliverWebhooks },
  { warning: "Pull requests cannot be opened", send: openPullRequests },
  { warning: "Comments on issues cannot be posted", send: postIssueComments },
];
