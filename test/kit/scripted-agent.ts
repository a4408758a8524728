import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./fixtures.ts";

const PROGRAM = `
STAGE=$(dirname "$0")
report() { printf '%s' "$1" > "$LANEWAY_RESULT"; }
signal() { touch "$STAGE/signals/$1"; }
await() { until [ -e "$STAGE/signals/$1" ]; do sleep 0.05; done; }
deliver() { echo "\${1:-$LANEWAY_TASK}" >> "$LANEWAY_TASK.txt"; }
PROMPT="$STAGE/calls/$LANEWAY_ROLE:$LANEWAY_TASK:\${LANEWAY_LANE##*-}"
cat > "$PROMPT.part" && mv "$PROMPT.part" "$PROMPT"
script="$STAGE/scripts/$LANEWAY_ROLE:$LANEWAY_TASK"
[ -e "$script" ] || script="$STAGE/scripts/$LANEWAY_ROLE"
. "$script"
`;

/** Shell that reports this result. */
export function report(result: object) {
  return `report '${JSON.stringify(result).replaceAll("'", String.raw`'\''`)}'`;
}

export const ACCEPT = report({ verdict: "accept" });
export const refine = (message: string) => report({ verdict: "refine", findings: [{ message }] });

/**
 * Stands in for the model: a command agent that runs the test's shell. By default it builds by appending a line to
 * `<task>.txt` (`deliver`), and accepts everything. Scripts and the test meet through `signal NAME` and `await NAME`.
 */
export class ScriptedAgent {
  constructor(readonly dir: string) {
    for (const folder of ["scripts", "signals", "calls"]) mkdirSync(join(dir, folder), { recursive: true });
    writeFileSync(join(dir, "agent.sh"), PROGRAM);
    this.on("build", "deliver");
    this.on("review", ACCEPT);
  }

  get spec() {
    return { command: ["sh", join(this.dir, "agent.sh")] };
  }

  /** `who` is a role, or `role:task`. */
  on(who: string, shell: string) {
    writeFileSync(join(this.dir, "scripts", who), `${shell}\n`);
  }

  signal(name: string) {
    writeFileSync(join(this.dir, "signals", name), "");
  }

  hasSignalled(name: string) {
    return existsSync(join(this.dir, "signals", name));
  }

  signalled(name: string) {
    return until(() => this.hasSignalled(name));
  }

  /** The prompt of each start of a role, or of `role:task`, oldest first. */
  prompts(who: string) {
    const laneOf = (call: string) => Number(call.split(":")[2]);
    return readdirSync(join(this.dir, "calls"))
      .filter((call) => call.startsWith(`${who}:`) && !call.endsWith(".part"))
      .toSorted((a, b) => laneOf(a) - laneOf(b))
      .map((call) => readFileSync(join(this.dir, "calls", call), "utf8"));
  }
}
