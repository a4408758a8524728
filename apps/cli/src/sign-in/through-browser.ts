import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { SignIn, SignInClient } from "@laneway/client";
import open from "open";
import { asRefusal } from "../failure.ts";
import { note } from "../terminal/output.ts";

interface Visit {
  answer: string;
  response: ServerResponse;
}

/** The console's page passes the provider's answer on to a port that this listens on. Null if `signal` aborts first. */
export async function signInThroughBrowser(gateway: SignInClient, signal: AbortSignal): Promise<SignIn | null> {
  const server = createServer().listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    const pending = await gateway.start((server.address() as AddressInfo).port);
    const visited = nextVisit(server, new URL(pending.url).searchParams.get("state"), signal);
    note(`Sign in with your browser. If it has not opened, go to:\n\n  ${pending.url}\n`);
    note("For a browser on another machine, use: laneway login --no-browser");
    // The address above serves whoever has no browser that can be opened from here.
    void open(pending.url).catch(() => undefined);

    const visit = await visited;
    if (visit === null) return null;
    try {
      const signIn = await gateway.finish(pending, visit.answer);
      await show(visit.response, 200, `You are signed in as ${signIn.name}. You can close this tab.`);
      return signIn;
    } catch (error) {
      const { message, action } = asRefusal(error);
      await show(visit.response, 403, `${message}\n${action}`);
      throw error;
    }
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

/** Any page or program on this machine can reach the port, so a request without the right state ends nothing. */
function nextVisit(server: Server, state: string | null, signal: AbortSignal): Promise<Visit | null> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    signal.addEventListener("abort", () => resolve(null));
    server.on("request", ({ url = "" }, response) => {
      const answer = url.slice(url.indexOf("?") + 1);
      if (new URLSearchParams(answer).get("state") === state) resolve({ answer, response });
      else void show(response, 404, "That is not the sign-in that this command waits for.");
    });
  });
}

/** As plain text, since a refusal may quote the provider. */
async function show(response: ServerResponse, status: number, text: string): Promise<void> {
  if (response.destroyed) return;
  const headers = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" };
  const closed = once(response, "close");
  response.writeHead(status, headers).end(`${text}\n`);
  await closed;
}
