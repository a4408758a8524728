import { join } from "node:path";
import { LaneFailure } from "@laneway/domain";
import { startProcess, userCredentialPaths, type RunningProcess } from "@laneway/process";
import { messageOf } from "@laneway/runtime";
import type { Worktree } from "@laneway/workspace";
import { checkOutLane } from "../check-out.ts";
import type { LaneContext } from "../lane.ts";
import { warnOncePerRun } from "../warn-once.ts";
import { inheritedVariables } from "./environment.ts";

const NO_SHELL =
  "No shell has submitted or resumed this run since the local stack started, so its lanes get the stack's PATH and " +
  "secrets. To give them yours, run `laneway pause` and then `laneway resume` on it.";

export interface Program {
  argv: readonly string[];
  role: string;
  signal: AbortSignal;
  /** These win over the plan's `env`, which wins over `defaults`. */
  env?: Readonly<Record<string, string>>;
  defaults?: Readonly<Record<string, string>>;
  /** Further paths that the sandbox lets it read. */
  readable?: readonly string[];
  /** Instead of the slot's own. */
  home?: string;
}

/** A lane's worktree at one commit, and the means to run programs in it, confined to it. */
export class Workbench {
  /** When `limits.timeout` runs out for whatever runs here, on the monotonic clock. */
  readonly deadline: number;

  private constructor(
    readonly lane: LaneContext,
    readonly worktree: Worktree,
    readonly commit: string,
    private readonly tmp: string,
    readonly exchange: string,
  ) {
    this.deadline = performance.now() + lane.assignment.settings.limits.timeout;
  }

  static async open(lane: LaneContext, commit: string, base: string): Promise<Workbench> {
    const { slot, mirror } = lane;
    const { run, repo, settings } = lane.assignment;
    if (lane.worker.shell === "missing") warnOncePerRun(lane, "shell.missing", NO_SHELL);
    const { worktree, sameRun } = await slot.occupy(mirror, run);
    const survivors = sameRun ? settings.keep : [];
    const warm = await checkOutLane(lane, worktree, { commit, base, survivors });
    if (!warm || !sameRun) slot.setupKey = null;
    slot.belongTo(run);

    for (const path of settings.copy) {
      await worktree.copyIn(repo, path).catch((error: unknown) => {
        throw new LaneFailure({ code: "copy.failed", message: `Cannot copy ${path}: ${messageOf(error)}` });
      });
    }
    const [tmp, exchange] = await Promise.all([slot.scratch("tmp"), slot.scratch("exchange")]);
    return new Workbench(lane, worktree, commit, tmp, exchange);
  }

  get resultFile(): string {
    return join(this.exchange, "result.json");
  }

  start({ argv, role, signal, env, defaults, readable = [], home = this.lane.slot.home }: Program): RunningProcess {
    const { assignment, worker, slot, mirror } = this.lane;
    const { settings } = worker;
    return startProcess({
      argv,
      cwd: this.worktree.dir,
      signal,
      sandbox: worker.sandbox,
      confinement: {
        writable: [this.worktree.dir, home, this.tmp, this.exchange],
        readable: [...readable, ...this.worktree.borrowedDirs],
        hidden: [
          settings.home,
          settings.slotsDir,
          settings.setupsDir,
          worker.mirrors.dir,
          ...mirror.access.credentialFiles,
          ...userCredentialPaths(settings.env.HOME ?? "/"),
        ],
      },
      env: {
        ...inheritedVariables(settings),
        ...defaults,
        HOME: home,
        TMPDIR: this.tmp,
        ...assignment.settings.env,
        ...env,
        PWD: this.worktree.dir,
        LANEWAY_ROLE: role,
        LANEWAY_RUN: assignment.run,
        LANEWAY_LANE: assignment.lane,
        LANEWAY_TASK: assignment.taskId ?? "",
        LANEWAY_ROUND: String(assignment.round),
        LANEWAY_RESULT: this.resultFile,
        LANEWAY_LANE_PORT: String(slot.firstPort),
      },
    });
  }
}
