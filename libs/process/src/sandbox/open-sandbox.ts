import { execFile } from "node:child_process";
import { APPARMOR_FIX, isAppArmorRefusal } from "./apparmor.ts";
import { ISOLATION_OPTIONS, mountOptions } from "./mounts.ts";
import { findProgram } from "./needed-paths.ts";

const PROBE_TIMEOUT_MS = 30_000;

export type SandboxMode = "auto" | "required" | "off";
export type Sandbox = { kind: "bubblewrap"; program: string } | { kind: "none"; why: string };

export class SandboxUnavailable extends Error {
  override readonly name = "SandboxUnavailable";

  constructor(
    readonly why: string,
    readonly action: string,
  ) {
    super(`LANEWAY_SANDBOX is "required", but ${why}. ${action}`);
  }
}

/** Tries bubblewrap for real: containers and security modules often forbid a bwrap that is installed. */
export async function openSandbox(mode: SandboxMode): Promise<Sandbox> {
  if (mode === "off") return { kind: "none", why: 'LANEWAY_SANDBOX is "off"' };
  const without = (why: string, fix: string): Sandbox => {
    if (mode === "auto") return { kind: "none", why };
    throw new SandboxUnavailable(why, `${fix}, or set LANEWAY_SANDBOX=auto to work without a sandbox.`);
  };

  if (process.platform !== "linux") return without("bubblewrap runs only on Linux", "Run the workers on Linux");
  const program = findProgram("bwrap", process.env.PATH);
  if (!program) return without("bwrap is not on PATH", "Install bubblewrap (apt-get install bubblewrap)");
  const complaint = await probe(program);
  if (complaint === undefined) return { kind: "bubblewrap", program };
  if (isAppArmorRefusal(complaint)) {
    const why = `AppArmor restricts the user namespaces that bubblewrap needs, as on Ubuntu 24.04 (${complaint})`;
    return without(why, APPARMOR_FIX);
  }
  return without(
    `bubblewrap does not work here (${complaint})`,
    "Allow unprivileged user namespaces (in a container, also through its seccomp and AppArmor profiles)",
  );
}

function probe(program: string): Promise<string | undefined> {
  const mounts = mountOptions({ writable: [], readable: [], hidden: [] }, []);
  const args = [...ISOLATION_OPTIONS, ...mounts, "--json-status-fd", "1", "--", "/bin/sh", "-c", ":"];
  return new Promise((resolve) => {
    execFile(program, args, { cwd: "/", env: {}, timeout: PROBE_TIMEOUT_MS }, (error, _stdout, stderr) => {
      resolve(error ? stderr.trim() || `it ended with ${error.signal ?? error.code}` : undefined);
    });
  });
}
