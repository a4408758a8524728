import { Client } from "@laneway/client";
import { Refusal } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { namedGateway } from "../sign-in/named-gateway.ts";
import { forgetSignIn, savedSignIn } from "../sign-in/saved-sign-ins.ts";
import { printResult, type OutputOptions } from "../terminal/output.ts";

export default async function logout(given: string | undefined, options: OutputOptions): Promise<ExitStatus> {
  const url = namedGateway("logout", given);
  const token = savedSignIn(url);
  // If the gateway cannot be reached, the token is kept, so that it can still be ended later.
  if (token) await endSignIn(new Client({ url, token }));
  forgetSignIn(url);
  printResult(options, { ended: Boolean(token) }, () =>
    token ? `Signed out of ${url}.` : `You are not signed in to ${url}.`,
  );
  return EXIT.done;
}

async function endSignIn(client: Client): Promise<void> {
  try {
    await client.call("signOut", {});
  } catch (error) {
    const hadEnded = error instanceof Refusal && error.kind === "unauthenticated";
    if (!hadEnded) throw error;
  }
}
