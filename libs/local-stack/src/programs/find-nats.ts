import { existsSync } from "node:fs";
import { join } from "node:path";
import { unpackDebian } from "./debian.ts";
import { isOnPath, pathFolders } from "./folders.ts";
import { missingProgram } from "./missing-program.ts";

const USUAL_FOLDERS = ["/usr/sbin", "/usr/local/bin", "/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin"];

/** The machine's nats-server, or else its distribution's, unpacked under `toolsDir`. */
export async function findNats(toolsDir: string): Promise<string> {
  const unpacked = join(toolsDir, "nats-server");
  const find = (): string | undefined =>
    [...pathFolders(), ...USUAL_FOLDERS, join(unpacked, "usr/sbin"), join(unpacked, "usr/bin")]
      .map((folder) => join(folder, "nats-server"))
      .find((program) => existsSync(program));

  let fetchError: unknown;
  if (!find() && isOnPath("apt-get")) {
    await unpackDebian("nats-server", /^nats-server$/, unpacked).catch((error: unknown) => (fetchError = error));
  }
  const program = find();
  if (!program) throw missingProgram("nats-server", fetchError);
  return program;
}
