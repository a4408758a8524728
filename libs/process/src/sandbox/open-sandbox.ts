import { execFile } from "node:child_process";
import { APPARMOR_FIX, isAppArmorRefusal } from "./apparmor.ts";
import { ISOLATION_OPTIONS, mountOptions } from "./mounts.ts";
import { findProgram } from "./needed-paths.ts";

const PROBE_TIMEOUT_MS = 30_000;
/** Of Linux 6.2 and 6.12. With an older one than the first, a program could still empty any file. */
const OLDEST_LANDLOCK = 3;
const LANDLOCK_WITH_SIGNALS = 6;

export type SandboxMode = "auto" | "required" | "off";

/** A container's masked /proc keeps bubblewrap from mounting a new one. */
export type Bubblewrap = { kind: "bubblewrap"; program: string; hasOwnProc: boolean };

/** `why` says why it is not bubblewrap, which alone can give a lane a network, a /tmp and processes of its own. */
export type Sandbox =
  | Bubblewrap
  | { kind: "landlock"; program: string; keepsSignalsIn: boolean; why: string }
  | { kind: "none"; why: string };

/** A sandbox in one word, for claims and metrics. */
export const PROTECTIONS = ["bubblewrap", "landlock", "landlock_files", "none"] as const;

export function protectionOf(sandbox: Sandbox): (typeof PROTECTIONS)[number] {
  return sandbox.kind === "landlock" && !sandbox.keepsSignalsIn ? "landlock_files" : sandbox.kind;
}

export class SandboxUnavailable extends Error {
  override readonly name = "SandboxUnavailable";

  constructor(
    readonly why: string,
    readonly action: string,
  ) {
    super(`LANEWAY_SANDBOX is "required", but ${why}. ${action}`);
  }
}

/** Tries each kind for real: containers and security modules often forbid a bwrap that is installed. */
export async function openSandbox(mode: SandboxMode): Promise<Sandbox> {
  if (mode === "off") return { kind: "none", why: 'LANEWAY_SANDBOX is "off"' };
  const bubblewrap = await tryBubblewrap();
  if ("kind" in bubblewrap) return bubblewrap;

  const { why, fix } = bubblewrap;
  // Only the image has this program.
  const program = findProgram("laneway-landlock", process.env.PATH);
  const version = program === undefined ? 0 : Number((await probe(program, [])).output);
  if (program !== undefined && version >= OLDEST_LANDLOCK)
    return { kind: "landlock", program, keepsSignalsIn: version >= LANDLOCK_WITH_SIGNALS, why };

  const whyNone = program === undefined ? why : `${why}, and Landlock needs Linux 6.2 with it switched on`;
  if (mode === "auto") return { kind: "none", why: whyNone };
  throw new SandboxUnavailable(whyNone, `${fix}, or set LANEWAY_SANDBOX=auto to work without a sandbox.`);
}

async function tryBubblewrap(): Promise<Bubblewrap | { why: string; fix: string }> {
  if (process.platform !== "linux") return { why: "bubblewrap runs only on Linux", fix: "Run the workers on Linux" };
  const program = findProgram("bwrap", process.env.PATH);
  if (!program) return { why: "bwrap is not on PATH", fix: "Install bubblewrap (apt-get install bubblewrap)" };
  const complaint = await complaintOf({ kind: "bubblewrap", program, hasOwnProc: true });
  if (complaint === null) return { kind: "bubblewrap", program, hasOwnProc: true };

  // Root would be able to read other processes' variables in a /proc that it shares.
  const sharingProc: Bubblewrap = { kind: "bubblewrap", program, hasOwnProc: false };
  if (process.getuid?.() !== 0 && (await complaintOf(sharingProc)) === null) return sharingProc;
  if (isAppArmorRefusal(complaint)) {
    const why = `AppArmor restricts the user namespaces that bubblewrap needs, as on Ubuntu 24.04 (${complaint})`;
    return { why, fix: APPARMOR_FIX };
  }
  return {
    why: `bubblewrap does not work here (${complaint})`,
    fix: "Allow unprivileged user namespaces (in a container, also through its seccomp and AppArmor profiles)",
  };
}

/** Null if it works. */
async function complaintOf(sandbox: Bubblewrap): Promise<string | null> {
  const mounts = mountOptions({ writable: [], readable: [], hidden: [] }, [], sandbox);
  const args = [...ISOLATION_OPTIONS, ...mounts, "--json-status-fd", "1", "--", "/bin/sh", "-c", ":"];
  return (await probe(sandbox.program, args)).complaint;
}

function probe(program: string, args: readonly string[]): Promise<{ output: string; complaint: string | null }> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd: "/", env: {}, timeout: PROBE_TIMEOUT_MS }, (error, output, stderr) => {
      resolve({ output, complaint: error ? stderr.trim() || `it ended with ${error.signal ?? error.code}` : null });
    });
  });
}
