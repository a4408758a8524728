import { join } from "node:path";

const IN_HOME = {
  git: [
    ".ssh",
    ".gnupg",
    ".git-credentials",
    ".config/git/credentials",
    ".git-credential-cache",
    ".cache/git/credential",
  ],
  forges: [".netrc", ".config/gh", ".config/hub", ".config/glab-cli", ".config/tea"],
  clouds: [".aws", ".azure", ".config/gcloud", ".config/doctl", ".oci", ".kube", ".vault-token", ".terraform.d"],
  registries: [
    ".docker",
    ".config/containers/auth.json",
    ".npmrc",
    ".pypirc",
    ".gem/credentials",
    ".cargo/credentials.toml",
  ],
  stores: [".pgpass", ".my.cnf", ".password-store", ".local/share/keyrings"],
  // Files rather than ~/.claude and ~/.codex, where the programs themselves may be installed.
  agents: [
    ".claude.json",
    ".claude/.credentials.json",
    ".codex/auth.json",
    ".gemini",
    ".local/share/opencode/auth.json",
    ".config/github-copilot",
  ],
};

/** Where log-ins are usually kept, for a confinement's `hidden`. The paths need not exist. */
export function userCredentialPaths(home: string): string[] {
  const inHome = Object.values(IN_HOME).flatMap((paths) => paths.map((path) => join(home, path)));
  return [...inHome, "/var/run/secrets/kubernetes.io/serviceaccount", "/run/secrets"];
}
