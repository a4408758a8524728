import { Webhook } from "standardwebhooks";
import type { WebhookSettings } from "../settings.ts";

export const POST_LIMIT_MS = 10_000;

/** Posts as the Standard Webhooks specification says. An error never quotes the URL, which is often a secret. */
export async function postSigned({ url, secret }: WebhookSettings, id: string, payload: object): Promise<void> {
  const body = JSON.stringify(payload);
  const now = new Date();
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": new Webhook(secret).sign(id, now, body),
    },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(POST_LIMIT_MS),
  }).catch((error: Error) => {
    throw new Error((error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.name);
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`the receiver answered ${response.status}`);
}
