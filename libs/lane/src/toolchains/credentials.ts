// Finds the log-ins in package managers' settings, which come as INI, YAML, TOML, XML and JSON, and in variables.

const SECRET_WORD = String.raw`(?:token|password|passwd|passphrase|secret|api[-_.]?key|_auth|authident|signing\.?key)`;
/** Bundler names a log-in after its host, as in `BUNDLE_GEMS__EXAMPLE__COM`. */
const BUNDLER_HOST = String.raw`BUNDLE_(?!BUILD__|MIRROR__|GEM__|LOCAL__)[A-Z0-9]+__[^\s"']*?`;
const VALUE = String.raw`"[^"\n]*"|'[^'\n]*'|[^\s"']+`;

/** In each, the first group is what leads up to the value, and the second is the value. */
const SECRET_SETTINGS = [
  new RegExp(String.raw`(${SECRET_WORD}["']?[ \t]*(?:=|:(?=[\s"']))[ \t]*)(${VALUE})`, "gi"),
  new RegExp(String.raw`(${BUNDLER_HOST}:[ \t]+)(${VALUE})`, "g"),
  // Yarn 1 puts only a space between a name and its value.
  new RegExp(String.raw`^(\S*${SECRET_WORD}"?[ \t]+)("[^"\n]*"|[^\s"=:]\S*$)`, "gim"),
  // npm's client key, and Maven's passwords and header values.
  /^(key[ \t]*=[ \t]*)(.+)$/gm,
  /(<(?:password|passphrase|[\w.-]*token)>)([^<]+)/gi,
  /(<value>(?:Bearer |Basic )?)([\w.~+/=-]{16,})(?=<)/g,
];
const LOG_IN_IN_URL = /(https?:\/\/)([^\s/"'<>]+)@/g;
const SHORTEST_BARE_TOKEN = 16;
const SECRET_VARIABLE = new RegExp(`(?:${SECRET_WORD}|_AUTH_IDENT|_KEY)$|^${BUNDLER_HOST}$`, "i");
const VARIABLE_REFERENCE = /\$\{(?:env\.)?([A-Za-z_]\w*)[^}]*\}|\$([A-Z_][A-Z0-9_]*)/g;

export function isSecretVariable(name: string): boolean {
  return SECRET_VARIABLE.test(name);
}

/** The same settings with each log-in left empty, so that they still parse. */
export function withoutLogIns(text: string): string {
  const emptied = (_: string, lead: string, value: string): string => lead + (/^["']/.test(value) ? '""' : "");
  return SECRET_SETTINGS.reduce((rest, pattern) => rest.replace(pattern, emptied), text.replace(LOG_IN_IN_URL, "$1"));
}

/** The log-ins as they are written, some of which may only refer to a variable. */
export function logInsIn(text: string): string[] {
  const inSettings = SECRET_SETTINGS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(([, , value = ""]) => value.replace(/^(["'])(.*)\1$/, "$2")),
  );
  const inUrls = [...text.matchAll(LOG_IN_IN_URL)].map(([, , logIn = ""]) => {
    if (logIn.includes(":") && !logIn.endsWith(":")) return logIn.slice(logIn.indexOf(":") + 1);
    // Some registries take a token in place of the user's name.
    return logIn.length >= SHORTEST_BARE_TOKEN ? logIn.replace(/:$/, "") : "";
  });
  return [...inSettings, ...inUrls].filter((value) => value !== "");
}

/** The names of the variables that a text refers to, as `${NAME}` or `$NAME`. */
export function variablesNamedIn(text: string): string[] {
  return [...text.matchAll(VARIABLE_REFERENCE)].map(([, braced, bare]) => braced ?? bare ?? "");
}

/** The entries of a `.netrc` for hosts that `settings` name as a package index. Its others may be git's. */
export function netrcForRegistries(netrc: string, settings: string): { text: string; passwords: string[] } {
  const registryLines = settings.split("\n").filter((line) => /index|registry|goproxy|channel|\burl\b/i.test(line));
  const hosts = [...registryLines.join("\n").matchAll(/https?:\/\/(?:[^\s/]+@)?([\w.-]+)/g)].map(([, host]) => host);
  const entries = netrc
    .split(/(?=\bmachine\s|^\s*default\s)/m)
    .filter((entry) => /^machine\s/.test(entry) && hosts.includes(entry.split(/\s+/)[1]));
  const passwords = entries.flatMap((entry) => /\bpassword\s+(\S+)/.exec(entry)?.[1] ?? []);
  return { text: entries.join("\n"), passwords };
}
