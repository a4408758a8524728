import { Refusal } from "../refusal.ts";
import { filledTextSchema } from "./text.ts";

interface Address {
  transport: string;
  user: string;
  /** With its port, unless that is the default. Empty for a local repository. */
  host: string;
  segments: string[];
  normalised: string;
}

/** The rule that an address breaks. It never quotes the address, which may hold a secret. */
interface Broken {
  rule: string;
}

const DEFAULT_PORTS = new Map([
  ["https", "443"],
  ["http", "80"],
  ["ssh", "22"],
  ["git", "9418"],
]);
const UNKNOWN_FORM = { rule: "must be a path, or an https, http, ssh, git or user@host:path address" };
const HOLDS_SECRET = {
  rule: "must hold no password, token or query, and a user name only for ssh; give git its credentials another way",
};
const HOST = /^(\w[\w.-]*|\[[\da-f:.]+\])$/i;
const SSH_USER = /^(\w[\w.+-]*)?$/;

function resolveDots(path: string): string[] {
  const segments: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") segments.pop();
    else if (part !== "" && part !== ".") segments.push(part);
  }
  return segments;
}

function parsePath(path: string): Address | Broken {
  if (!path.startsWith("/")) return { rule: "must be an absolute path or a URL" };
  if (/\p{Cc}/u.test(path)) return UNKNOWN_FORM;
  const segments = resolveDots(path);
  return { transport: "file", user: "", host: "", segments, normalised: `/${segments.join("/")}` };
}

function parseFileUrl(repo: string): Address | Broken {
  try {
    return parsePath(decodeURIComponent(repo.replace(/^file:\/\/(localhost(?=\/))?/i, "")));
  } catch {
    return { rule: "must write % as %25 in a file:// URL" };
  }
}

function parseUrl(repo: string): Address | Broken {
  // An encoded separator could lead out of an allowed prefix once the server decodes it.
  if (!URL.canParse(repo) || /\\|%2f|%5c/i.test(repo)) return UNKNOWN_FORM;
  const url = new URL(repo);
  const transport = url.protocol.slice(0, -1);
  if (!DEFAULT_PORTS.has(transport)) return UNKNOWN_FORM;
  // A token is often given as the user name, and nothing tells the two apart.
  if (url.password || url.search || url.hash || (url.username && transport !== "ssh")) return HOLDS_SECRET;
  if (!HOST.test(url.hostname) || !SSH_USER.test(url.username)) return UNKNOWN_FORM;
  const host = (url.port === DEFAULT_PORTS.get(transport) ? url.hostname : url.host).toLowerCase();
  const segments = resolveDots(url.pathname);
  const normalised = [`${transport}://${url.username && `${url.username}@`}${host}`, ...segments].join("/");
  return { transport, user: url.username, host, segments, normalised };
}

function parseScpLike(repo: string): Address | Broken {
  if (/^[^/:@]*:[^/]*@/.test(repo)) return HOLDS_SECRET;
  const [, user = "", name = "", path = ""] = /^(?:([^@:]*)@)?(\[[^\]]*\]|[^:]*):(.*)$/.exec(repo) ?? [];
  const segments = resolveDots(path);
  const root = path.startsWith("/") ? "/" : "";
  if (!HOST.test(name) || !SSH_USER.test(user) || /^[-:]/.test(segments[0] ?? "")) return UNKNOWN_FORM;
  // Such a path starts in the user's home folder, so `..` cannot be resolved from its text.
  if (root === "" && resolveDots(`home/${path}`).length === segments.length) return UNKNOWN_FORM;
  const host = name.toLowerCase();
  const normalised = `${user && `${user}@`}${host}:${root}${segments.join("/")}`;
  return { transport: "ssh", user, host, segments, normalised };
}

function parse(repo: string): Address | Broken {
  if (/^-|^[\w+.-]*::|\p{Cc}/u.test(repo)) return UNKNOWN_FORM;
  if (/^file:\/\//i.test(repo)) return parseFileUrl(repo);
  if (isLocalRepo(repo)) return parsePath(repo);
  return /^[^/]*:\/\//.test(repo) ? parseUrl(repo) : parseScpLike(repo);
}

function addressOf(repo: string): Address {
  const address = parse(repo);
  if (!("rule" in address)) return address;
  throw new Refusal("invalid", {
    code: "plan.invalid",
    message: `The plan's repo ${address.rule}.`,
    action: "Correct repo in the plan.",
  });
}

/** The path of a repository, without the `.git` that a remote's name may end in, or a checkout's `/.git`. */
function bareSegments({ transport, segments }: Address): string[] {
  const last = segments.at(-1);
  if (last === undefined) return [];
  if (last === ".git") return segments.slice(0, -1);
  return transport === "file" ? segments : [...segments.slice(0, -1), last.replace(/\.git$/, "")];
}

function isUnder(repo: Address, prefix: Address): boolean {
  if (repo.transport !== prefix.transport || repo.host !== prefix.host) return false;
  if (prefix.user !== "" && repo.user !== prefix.user) return false;
  return (
    prefix.segments.every((segment, index) => segment === repo.segments[index]) ||
    bareSegments(repo).join("/") === bareSegments(prefix).join("/")
  );
}

/** True for a path, relative or not, and for a `file://` URL. As for git, a colon before any slash means a remote. */
export function isLocalRepo(repo: string): boolean {
  return /^file:\/\//i.test(repo) || !/^[^/]*:/.test(repo);
}

/** One spelling, safe to store, to show and to hand to git. A relative path is refused: the client resolves it. */
export function normaliseRepo(repo: string): string {
  return addressOf(repo).normalised;
}

/** Equal for the spellings of one repository: over any transport, as any ssh user, with or without `.git`. */
export function repoIdentity(repo: string): string {
  const address = addressOf(repo);
  return `${address.host}/${bareSegments(address).join("/")}`;
}

/** A prefix allows its own transport only, so that one for https never lets a credential travel over http. */
export function repoAllowed(repo: string, prefixes: readonly string[]): boolean {
  const address = parse(repo);
  if ("rule" in address) return false;
  return prefixes.map(parse).some((prefix) => !("rule" in prefix) && isUnder(address, prefix));
}

export const repoSchema = filledTextSchema.trim().superRefine((repo, context) => {
  const isPlainPath = !/^[^/]*:|^-/.test(repo);
  const address = parse(isPlainPath ? `/${repo}` : repo);
  if ("rule" in address) context.addIssue({ code: "custom", message: address.rule });
});
