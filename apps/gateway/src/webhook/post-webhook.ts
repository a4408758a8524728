import type { Fetch } from "@laneway/runtime";
import { Webhook } from "standardwebhooks";
import type { WebhookSettings } from "../settings.ts";
import { slackMessage } from "./slack-message.ts";
import type { WebhookEvent } from "./webhook-event.ts";

export const POST_LIMIT_MS = 10_000;

/** The headers of the Standard Webhooks specification. */
function signatureHeaders(secret: string, id: string, body: string): Record<string, string> {
  const now = new Date();
  return {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
}

/** An error never quotes the URL, which is often a secret. */
export async function postWebhook(
  fetch: Fetch,
  webhook: WebhookSettings,
  id: string,
  event: WebhookEvent,
): Promise<void> {
  const { url, secret, format } = webhook;
  const body = JSON.stringify(format === "slack" ? slackMessage(event) : event);
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(secret !== null && signatureHeaders(secret, id, body)) },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(POST_LIMIT_MS),
  }).catch((error: Error) => {
    throw new Error((error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.name);
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`the receiver answered ${response.status}`);
}
