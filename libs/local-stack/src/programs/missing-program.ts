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

function named(postgres: string): Record<Program, string> {
  return { Postgres: postgres, "nats-server": "nats-server" };
}

export function missingProgram(program: Program, fetchError: unknown): Refusal {
  const cause = fetchError instanceof Error ? `, and fetching it failed: ${lastLine(fetchError.message)}` : ".";
  return new Refusal("unavailable", {
    code: "program.missing",
    message: `The local stack needs ${program}, which is not installed${cause}`,
    action: howToInstall(program),
  });
}

function howToInstall(program: Program): string {
  const installer = INSTALLERS.find(({ tool }) => isOnPath(tool));
  if (!installer) return `Install ${program}, and put its programs on PATH.`;
  const { tool, asRoot, command, packages } = installer;
  const sudo = asRoot && process.getuid?.() !== 0 ? "sudo " : "";
  return `Install it: ${sudo}${tool} ${command} ${packages[program]}`;
}

function lastLine(text: string): string {
  return text.trim().split("\n").at(-1) ?? "";
}
