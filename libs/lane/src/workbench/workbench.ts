import { existsSync } from "node:fs";
import { join } from "node:path";
import { LaneFailure } from "@laneway/domain";
import { findProgram, startProcess, type Confinement, type RunningProcess } from "@laneway/process";
import { messageOf } from "@laneway/runtime";
import { emptyFolder, type Worktree } from "@laneway/workspace";
import { checkOutLane } from "../check-out.ts";
import type { LaneContext } from "../lane.ts";
import type { LaneNetwork } from "../network/lane-network.ts";
import { networkOf } from "../network/open-network.ts";
import { PNPM_STORE } from "../setup/slot-files.ts";
import type { RunTools } from "../toolchains/run-tools.ts";
import type { Variables } from "../toolchains/shell-variables.ts";
import { toolsFor } from "../toolchains/tools-for-lane.ts";
import { placeVersionFiles } from "../toolchains/version-files.ts";
import { hiddenFromLanes, shownToLanes } from "./visible-files.ts";

export interface Program {
  argv: readonly string[];
  /** Only `setup` gets the log-ins of package registries. */
  role: string;
  signal: AbortSignal;
  /** These win over the plan's `env`. */
  env?: Readonly<Record<string, string>>;
  /** Further paths that the sandbox lets it read. */
  readable?: readonly string[];
  /** Instead of the slot's own. */
  home?: string;
}

/** A lane's worktree at one commit, and the means to run programs in it, confined to it. */
export class Workbench {
  /** When `limits.timeout` runs out for whatever runs here, on the monotonic clock. */
  readonly deadline: number;
  readonly exchange: string;
  readonly #tmp: string;
  #redirectionDirs: readonly string[] = [];
  #isClean = false;

  private constructor(
    readonly lane: LaneContext,
    readonly worktree: Worktree,
    readonly tools: RunTools,
    readonly network: LaneNetwork,
    readonly commit: string,
    /** The commit from which `commit` is measured. It may hold accepted work that has not landed. */
    readonly base: string,
  ) {
    this.deadline = performance.now() + lane.assignment.settings.limits.timeout;
    this.exchange = join(lane.slot.dir, "exchange");
    this.#tmp = join(lane.slot.dir, "tmp");
  }

  static async open(lane: LaneContext, commit: string, base: string): Promise<Workbench> {
    const { slot, mirror, assignment } = lane;
    const tools = toolsFor(lane);
    const network = await networkOf(lane);
    // Whoever resumes a run may have mended their tools, and the slot's home has copies of the old settings.
    if (slot.furnishedWith !== tools) slot.belongTo(null);
    slot.furnishedWith = tools;
    const { worktree, sameRun } = await slot.occupy(mirror, assignment.run);
    const bench = new Workbench(lane, worktree, tools, network, commit, base);
    await bench.#checkOut(commit, { keep: sameRun });
    bench.#redirectionDirs = await tools.redirection.prepare(slot);
    return bench;
  }

  /** Whether the worktree and the home hold nothing that any program has written. */
  get isClean(): boolean {
    return this.#isClean;
  }

  /** A commit of the target. Only what was made on such a commit may be shared with other lanes. */
  get trusted(): string {
    return this.lane.assignment.landed ?? this.base;
  }

  get resultFile(): string {
    return join(this.exchange, "result.json");
  }

  /** Empties the slot, and checks `commit` out. A caller that names another than the bench's own has to come back. */
  async startAfresh(commit: string): Promise<void> {
    await emptyFolder(this.lane.slot.home);
    await this.#checkOut(commit, { keep: false });
  }

  start(program: Program): RunningProcess {
    const { argv, signal, home = this.lane.slot.home } = program;
    const env = this.network.environment(this.#environment(program, home));
    this.#isClean = false;
    return startProcess({
      argv: this.#located(argv, env),
      cwd: this.worktree.dir,
      signal,
      sandbox: this.lane.worker.sandbox,
      confinement: this.#confinement(program, home, env),
      network: this.network.namespace,
      env,
    });
  }

  async #checkOut(commit: string, { keep }: { keep: boolean }): Promise<void> {
    const { lane, worktree } = this;
    const base = commit === this.trusted ? commit : this.base;
    const { slot } = lane;
    const { run, repo, settings } = lane.assignment;
    const survivors = keep ? settings.keep : [];
    if (!keep) slot.setup = null;
    const warm = await checkOutLane(lane, worktree, { commit, base, survivors });
    if (!warm) slot.setup = null;
    slot.belongTo(run);

    for (const path of settings.copy) {
      await worktree.copyIn(repo, path).catch((error: unknown) => {
        throw new LaneFailure({ code: "copy.failed", message: `Cannot copy ${path}: ${messageOf(error)}` });
      });
    }
    await Promise.all([emptyFolder(this.#tmp), emptyFolder(this.exchange)]);
    if (!keep) {
      this.tools.furnish(slot.home);
      placeVersionFiles(this.tools.versionFiles, slot.dir);
    }
    this.#isClean = !keep;
  }

  #environment({ role, env }: Program, home: string): Variables {
    const { assignment, slot } = this.lane;
    const inherited = {
      ...this.#toolDefaults(home),
      ...this.tools.variablesFor(role),
      HOME: home,
      TMPDIR: this.#tmp,
      ...assignment.settings.env,
    };
    return {
      ...this.tools.redirection.apply(inherited, slot),
      ...env,
      PWD: this.worktree.dir,
      LANEWAY_ROLE: role,
      LANEWAY_RUN: assignment.run,
      LANEWAY_LANE: assignment.lane,
      LANEWAY_TASK: assignment.taskId ?? "",
      LANEWAY_ROUND: String(assignment.round),
      LANEWAY_RESULT: this.resultFile,
      LANEWAY_LANE_PORT: String(slot.firstPort),
    };
  }

  /** For tools that would otherwise take the lane's folders for something unusual. */
  #toolDefaults(home: string): Variables {
    const has = (name: string): boolean => existsSync(join(this.worktree.dir, name));
    const store = join(home, PNPM_STORE);
    return {
      // In the sandbox the home is a mount of its own, and pnpm would then put its store into the worktree.
      ...(has("pnpm-lock.yaml") && { npm_config_store_dir: store, pnpm_config_store_dir: store }),
      // mise asks before it reads the settings of a folder that it has not seen.
      ...((has("mise.toml") || has(".mise.toml")) && { MISE_TRUSTED_CONFIG_PATHS: this.worktree.dir }),
    };
  }

  /** The agent itself may be installed in the user's checkout, which is not on the lane's PATH. */
  #located(argv: readonly string[], env: Variables): readonly string[] {
    const [name = "", ...args] = argv;
    const { PATH } = this.tools.variablesFor("");
    if (env.PATH === PATH || name.includes("/") || findProgram(name, env.PATH)) return argv;
    return [findProgram(name, PATH) ?? name, ...args];
  }

  #confinement({ role, argv, readable = [] }: Program, home: string, env: Variables): Confinement {
    const { lane, tools } = this;
    const versionFiles = [...tools.versionFiles.keys()].map((name) => join(lane.slot.dir, name));
    return {
      writable: [this.worktree.dir, home, this.#tmp, this.exchange],
      readable: [...readable, ...this.#redirectionDirs, ...versionFiles, ...this.worktree.borrowedDirs],
      // The program is looked for on the user's own PATH. In the lane's, the agent could put a link to anywhere.
      ...shownToLanes(lane, tools, findProgram(argv[0] ?? "", tools.variablesFor("").PATH)),
      hidden: [...hiddenFromLanes(lane, tools, env), ...(role === "check" ? tools.redirection.hiddenFromChecks : [])],
    };
  }
}
