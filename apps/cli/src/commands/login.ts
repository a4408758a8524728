import { SignInClient } from "@laneway/client";
import { formatDuration, Refusal } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { interruption } from "../interruption.ts";
import { namedGateway } from "../sign-in/named-gateway.ts";
import { gatewayKey, saveSignIn } from "../sign-in/saved-sign-ins.ts";
import { signInThroughBrowser } from "../sign-in/through-browser.ts";
import { signInThroughPaste } from "../sign-in/through-paste.ts";
import { shellWord } from "../terminal/layout.ts";
import { note, printResult, warn, type OutputOptions } from "../terminal/output.ts";
import { grantsView } from "../views/grants.ts";

const PATIENCE_MS = 10 * 60_000;

interface LoginOptions extends OutputOptions {
  browser: boolean;
}

export default async function login(given: string | undefined, options: LoginOptions): Promise<ExitStatus> {
  const url = namedGateway("login", given);
  const gateway = new SignInClient(url);
  if ((await gateway.issuer()) === null) {
    throw new Refusal("conflict", {
      code: "sign_in.unconfigured",
      message: `The gateway at ${url} has no sign-in provider.`,
      action: "Use a token in LANEWAY_TOKEN, or ask its operator to set LANEWAY_OIDC_ISSUER.",
    });
  }

  const timeLimit = AbortSignal.timeout(PATIENCE_MS);
  const signal = AbortSignal.any([interruption(), timeLimit]);
  const signIn = await (options.browser ? signInThroughBrowser(gateway, signal) : signInThroughPaste(gateway, signal));
  if (signIn === null) {
    throw new Refusal("unauthenticated", {
      code: "sign_in.failed",
      message: timeLimit.aborted
        ? `Nobody signed in within ${formatDuration(PATIENCE_MS)}.`
        : "The sign-in was called off.",
      action: `Run it again. If the provider showed an error, check that it has ${gatewayKey(url)}/ as a redirect address.`,
    });
  }

  const { token, ...identity } = signIn;
  saveSignIn(url, token);
  printResult(options, identity, () => grantsView([identity]));
  const { LANEWAY_URL = "", LANEWAY_TOKEN = "" } = process.env;
  if (gatewayKey(LANEWAY_URL) !== gatewayKey(url)) note(`To use this gateway: export LANEWAY_URL=${shellWord(url)}`);
  if (LANEWAY_TOKEN.trim() !== "")
    warn("LANEWAY_TOKEN is set, and commands use it instead. Unset it to act as yourself.");
  return EXIT.done;
}
