import { Refusal } from "@laneway/domain";
import { isOnPath } from "./folders.ts";

type Program = "Postgres" | "nats-server";

const INSTALLERS: { tool: string; asRoot: boolean; command: string; packages: Record<Program, string> }[] = [
  { tool: "brew", asRoot: false, command: "install", packages: named("postgresql@17") },
  { tool: "apt-get", asRoot: true, command: "install", packages: named("postgresql") },
  { tool: "dnf", asRoot: true, command: "install", packages: named("postgresql-server") },
  { tool: "pacman", asRoot: true, command: "-S", packages: named("postgresql") },
  { tool: "apk", asRoot: true, command: "add", packages: named("postgresql") },
];

/** Ubuntu 22.04 and Red Hat's distributions have no package of it. */
const NATS_DOWNLOAD =
  "download it from https://github.com/nats-io/nats-server/releases, and put the nats-server program on PATH.";
const NO_SUCH_PACKAGE = /Unable to locate package|has no installation candidate/;

function named(postgres: string): Record<Program, string> {
  return { Postgres: postgres, "nats-server": "nats-server" };
}

export function missingProgram(program: Program, fetchError: unknown): Refusal {
  const cause = fetchError instanceof Error ? `, and fetching it failed: ${lastLine(fetchError.message)}` : ".";
  return new Refusal("unavailable", {
    code: "program.missing",
    message: `The local stack needs ${program}, which is not installed${cause}`,
    action: howToInstall(program, fetchError),
  });
}

function howToInstall(program: Program, fetchError: unknown): string {
  if (program === "nats-server" && NO_SUCH_PACKAGE.test(String(fetchError))) {
    return `This machine's package sources have no nats-server, so ${NATS_DOWNLOAD}`;
  }
  const installer = INSTALLERS.find(({ tool }) => isOnPath(tool));
  if (!installer) {
    return program === "Postgres"
      ? "Install Postgres, and put its programs on PATH."
      : `To install it, ${NATS_DOWNLOAD}`;
  }
  const { tool, asRoot, command, packages } = installer;
  const sudo = asRoot && process.getuid?.() !== 0 ? "sudo " : "";
  const install = `Install it: ${sudo}${tool} ${command} ${packages[program]}`;
  return program === "Postgres" ? install : `${install}\nIf there is no such package, ${NATS_DOWNLOAD}`;
}

function lastLine(text: string): string {
  return text.trim().split("\n").at(-1) ?? "";
}
