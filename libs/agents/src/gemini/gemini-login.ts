import { originOf, withoutFile, withVariables } from "../home/agent-settings.ts";
import type { AgentSettings } from "../home/needs.ts";
import { credentialsOf } from "../login/clouds.ts";
import { present, type Caveat, type LogIn } from "../login/log-in.ts";
import { authTypeOf } from "./gemini-settings.ts";

const API_URL = "https://generativelanguage.googleapis.com";
const ACCOUNT_URLS = ["cloudcode-pa", "oauth2", "www"].map((name) => `https://${name}.googleapis.com`);
const ACCOUNT_FILE = ".gemini/oauth_creds.json";
/** Where Gemini CLI encrypts a key that was typed into it, on a machine without a keychain. */
const ENCRYPTED_FILE = ".gemini/gemini-credentials.json";

const PUT_KEY_IN_FILE = "Put GEMINI_API_KEY=… into ~/.gemini/.env, or export it.";
const KEYCHAIN_IS_OUT_OF_REACH: Caveat = {
  message:
    "gemini is set to use an API key. One that was typed into it is in the keychain, where a lane cannot find it.",
  action: PUT_KEY_IN_FILE,
};
const PERSONAL_ACCOUNTS_ARE_REFUSED: Caveat = {
  message:
    "gemini is set to log in with a Google account and names no project. Google refuses personal accounts there.",
  action: `${PUT_KEY_IN_FILE} Then choose the API key under /auth in gemini. With a Code Assist licence, set GOOGLE_CLOUD_PROJECT instead.`,
};

export function geminiLogIn(settings: AgentSettings): LogIn {
  const { variables, files } = settings;
  const { GEMINI_API_KEY, GOOGLE_API_KEY } = variables;
  const authType = authTypeOf(settings);

  if (authType === "vertex-ai" || authType === "compute-default-credentials") {
    const source = GOOGLE_API_KEY ? originOf(settings, "GOOGLE_API_KEY") : credentialsOf("google");
    const directUrls = authType === "vertex-ai" ? present(variables.GOOGLE_VERTEX_BASE_URL) : ACCOUNT_URLS;
    const spareKeys = present(GEMINI_API_KEY).filter((key) => key !== GOOGLE_API_KEY);
    return { source, readable: [source], clouds: ["google"], directUrls, spareKeys };
  }
  const spareKeys = present(GEMINI_API_KEY, GOOGLE_API_KEY);
  if (authType === "oauth-personal") {
    const source = ACCOUNT_FILE in files ? originOf(settings, ACCOUNT_FILE) : null;
    const hasProject = present(variables.GOOGLE_CLOUD_PROJECT, variables.GOOGLE_CLOUD_PROJECT_ID).length > 0;
    const caveat = hasProject ? undefined : PERSONAL_ACCOUNTS_ARE_REFUSED;
    return { source, readable: present(source), directUrls: ACCOUNT_URLS, spareKeys, caveat };
  }

  const baseUrl = variables.GOOGLE_GEMINI_BASE_URL ?? API_URL;
  if (!GEMINI_API_KEY) {
    const source = ENCRYPTED_FILE in files ? originOf(settings, ENCRYPTED_FILE) : null;
    const caveat = source === null && authType === "gemini-api-key" ? KEYCHAIN_IS_OUT_OF_REACH : undefined;
    return { source, readable: present(source), directUrls: [baseUrl], spareKeys, caveat };
  }
  const provider = { baseUrl, keys: [GEMINI_API_KEY] };
  return {
    source: originOf(settings, "GEMINI_API_KEY"),
    providers: [provider],
    spareKeys,
    behindProxy(lent, addressOf) {
      const withoutOthers = withoutFile(withoutFile(lent, ACCOUNT_FILE), ENCRYPTED_FILE);
      return withVariables(withoutOthers, { GOOGLE_GEMINI_BASE_URL: addressOf(provider) });
    },
  };
}
