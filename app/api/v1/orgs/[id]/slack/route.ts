import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { slackChannelSchema } from "@/lib/contracts/notices";
import { setSlackChannel } from "@/lib/operations/notices/set-slack-channel";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const { webhook } = await readJson(request, slackChannelSchema);
  await setSlackChannel(actor, id, webhook);
  return noContent();
});

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await setSlackChannel(actor, id, null);
  return noContent();
});
