import { delimiter, isAbsolute, join } from "node:path";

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
    ".local/share/gem/credentials",
    ".cargo/credentials.toml",
    ".cargo/credentials",
    ".config/composer/auth.json",
    ".cache/huggingface/token",
  ],
  stores: [".pgpass", ".my.cnf", ".password-store", ".local/share/keyrings"],
  // Files rather than ~/.claude and ~/.codex, where the programs themselves may be installed.
  agents: [
    ".claude.json",
    ".claude.json.backup",
    ".claude/.credentials.json",
    ".claude/backups",
    ".claude/settings.json",
    ".codex/auth.json",
    ".codex/config.toml",
    ".codex/shell_snapshots",
    ".gemini",
    ".config/opencode/config.json",
    ".config/opencode/opencode.json",
    ".config/opencode/opencode.jsonc",
    ".local/share/opencode/auth.json",
    ".config/github-copilot",
  ],
};

/** A variable, and the folder of a home that it stands for. */
const MOVED_FOLDERS: readonly [string, string][] = [
  ["XDG_CONFIG_HOME", ".config/"],
  ["XDG_DATA_HOME", ".local/share/"],
  ["XDG_CACHE_HOME", ".cache/"],
  ["CARGO_HOME", ".cargo/"],
  ["CODEX_HOME", ".codex/"],
  ["CLAUDE_CONFIG_DIR", ".claude/"],
  ["CLAUDE_SECURESTORAGE_CONFIG_DIR", ".claude/"],
  ["HF_HOME", ".cache/huggingface/"],
  ["COMPOSER_HOME", ".config/composer/"],
];

/** Variables that name a log-in's file or folder, or a list of them. */
const NAMING_VARIABLES = [
  ["GNUPGHOME", "NETRC", "GH_CONFIG_DIR", "GLAB_CONFIG_DIR", "PGPASSFILE", "PASSWORD_STORE_DIR"],
  ["AWS_SHARED_CREDENTIALS_FILE", "AWS_CONFIG_FILE", "AWS_WEB_IDENTITY_TOKEN_FILE", "AZURE_CONFIG_DIR"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "CLOUDSDK_CONFIG", "KUBECONFIG", "TF_CLI_CONFIG_FILE"],
  ["DOCKER_CONFIG", "REGISTRY_AUTH_FILE", "NPM_CONFIG_USERCONFIG", "npm_config_userconfig"],
].flat();

/** Where log-ins are usually kept, and where `env` has moved them to, for a confinement's `hidden`. The paths need not exist. */
export function userCredentialPaths(home: string, env: Readonly<Record<string, string | undefined>> = {}): string[] {
  const usual = Object.values(IN_HOME).flat();
  const below = (folder: string | undefined, paths: readonly string[]): string[] =>
    folder ? paths.map((path) => join(folder, path)) : [];
  const inside = (folder: string): string[] =>
    usual.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));

  const moved = [
    ...MOVED_FOLDERS.flatMap(([name, folder]) => below(env[name], inside(folder))),
    ...below(env.CLAUDE_CONFIG_DIR, [".claude.json", ".claude.json.backup"]),
    ...below(env.GEMINI_CLI_HOME, [".gemini"]),
    ...NAMING_VARIABLES.flatMap((name) => env[name]?.split(delimiter) ?? []),
  ];
  // People set such a variable to /dev/null to have no such file.
  const isOwnFile = (path: string): boolean =>
    isAbsolute(path) && !path.startsWith("/dev/") && join(path, ".") !== join(home, ".");
  return [
    ...below(home, usual),
    ...moved.filter(isOwnFile),
    "/var/run/secrets/kubernetes.io/serviceaccount",
    "/run/secrets",
  ];
}
