import { Client } from "@laneway/client";
import { Refusal } from "@laneway/domain";
import { consoleLink } from "./follow/console-link.ts";
import { tokenOfSignIn } from "./sign-in/saved-sign-ins.ts";
import { attachToStack, stackStopped } from "./stack/attach.ts";
import { LocalClient } from "./stack/local-client.ts";

/** A command's time with a gateway. */
export interface Session {
  client: Client;
  /** Aborts, with a `Refusal`, if the local stack goes away. */
  lost: AbortSignal;
  /** Has the local stack pause `run` should this command vanish. Null withdraws that, for every run. */
  answerFor(run: string | null): void;
  /** The run in the console, for standard error. On a terminal, a link to the local stack also signs in. */
  linkTo(run: string): string;
}

export function isRemote(): boolean {
  return Boolean(process.env.LANEWAY_URL);
}

/** Runs `work` against the gateway at LANEWAY_URL, or else the local stack. */
export async function withSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
  const { LANEWAY_URL: url, LANEWAY_TOKEN: token = "" } = process.env;
  if (!url) return withLocalSession(work);
  const client = new Client({ url: url.trim(), token: token.trim() || tokenOfSignIn(url) });
  const linkTo = (run: string): string => consoleLink({ url: url.trim() }, run);
  return work({ client, lost: new AbortController().signal, answerFor: () => {}, linkTo });
}

export async function withLocalSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
  const stack = await attachToStack();
  const { address, lost, answerFor, leave } = stack;
  // A file or a pipe outlasts the screen and has other readers, so the admin token stays out of it.
  const linked = process.stderr.isTTY ? address : { url: address.url };
  try {
    return await work({ client: new LocalClient(stack), lost, answerFor, linkTo: (run) => consoleLink(linked, run) });
  } catch (error) {
    // The client would blame LANEWAY_URL, which is not set.
    const isGone = error instanceof Refusal && error.code === "gateway.unreachable";
    throw isGone ? (lost.reason ?? stackStopped()) : error;
  } finally {
    await leave();
  }
}
