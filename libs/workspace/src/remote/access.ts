import { join, resolve } from "node:path";
import { appTokenForGit } from "@laneway/forge";
import type { GitEnvironment } from "../git.ts";
import { laneRefsPrefix } from "./lane-refs.ts";

/** How a worker runs git. */
export interface GitAccess {
  /** For work on objects and files. It reads no user's configuration, so every worker gets the same result. */
  local: GitEnvironment;
  /** For talking to a remote: the user's own set-up, or the credentials that the settings give. */
  remote: GitEnvironment;
  /** For a worker that signs in as a GitHub App, whose tokens last an hour and reach one repository each. */
  tokenFor: ((repo: string) => Promise<string | null>) | null;
  /** Files that no lane may read. */
  credentialFiles: string[];
  /** The prefix under which the remote keeps lane refs. */
  laneRefs: string;
  /** Where commands on this machine note the checkouts that they start runs from. */
  checkoutsDir: string | null;
}

/** These would point git at whichever repository the worker was started from. */
const NOT_PASSED_ON =
  /^(LANEWAY_|GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|PREFIX|ALTERNATE_\w+|TRACE\w*)$)/;

// The file is read at each use, so a token can be rotated, and it is never in an argument or a variable.
const TOKEN_HELPER = `!f() { test "$1" = get && printf 'username=x-access-token\\npassword=%s\\n' "$(cat "$LANEWAY_GIT_TOKEN_FILE")"; }; f`;

function tokenSettings(file: string): GitEnvironment {
  return {
    LANEWAY_GIT_TOKEN_FILE: file,
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "credential.helper",
    GIT_CONFIG_VALUE_0: "",
    GIT_CONFIG_KEY_1: "credential.helper",
    GIT_CONFIG_VALUE_1: TOKEN_HELPER,
  };
}

function sshSettings(key: string | undefined, knownHosts: string | undefined): GitEnvironment {
  const command = ["ssh -o BatchMode=yes"];
  if (key) command.push('-o IdentitiesOnly=yes -i "$LANEWAY_GIT_SSH_KEY_FILE"');
  if (knownHosts)
    command.push('-o StrictHostKeyChecking=yes -o "UserKnownHostsFile=\\"$LANEWAY_GIT_KNOWN_HOSTS_FILE\\""');
  return {
    GIT_SSH_COMMAND: command.join(" "),
    LANEWAY_GIT_SSH_KEY_FILE: key,
    LANEWAY_GIT_KNOWN_HOSTS_FILE: knownHosts,
  };
}

export function gitAccessOf(env: GitEnvironment): GitAccess {
  const [forgeToken, appKey, token, key, knownHosts] = [
    env.LANEWAY_FORGE_TOKEN_FILE,
    env.LANEWAY_FORGE_APP_KEY_FILE,
    env.LANEWAY_GIT_TOKEN_FILE,
    env.LANEWAY_GIT_SSH_KEY_FILE,
    env.LANEWAY_GIT_KNOWN_HOSTS_FILE,
  ].map((file) => (file ? resolve(file) : undefined));
  return {
    local: {
      PATH: env.PATH,
      LC_ALL: "C",
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      GIT_NO_REPLACE_OBJECTS: "1",
    },
    remote: {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_PASSED_ON.test(name))),
      LC_ALL: "C",
      GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
      GIT_TERMINAL_PROMPT: "0",
      // When this is unset, git falls back on the desktop's password dialog.
      GIT_ASKPASS: env.GIT_ASKPASS ?? "",
      GCM_INTERACTIVE: "never",
      SSH_ASKPASS_REQUIRE: "never",
      ...(token && tokenSettings(token)),
      ...((key ?? knownHosts) && sshSettings(key, knownHosts)),
    },
    tokenFor: appKey && !token ? (repo) => appTokenForGit(repo, env) : null,
    credentialFiles: [forgeToken, appKey, token, key].filter((file) => file !== undefined),
    laneRefs: laneRefsPrefix(env.LANEWAY_LANE_REFS),
    checkoutsDir: env.LANEWAY_HOME ? join(resolve(env.LANEWAY_HOME), "checkouts") : null,
  };
}
