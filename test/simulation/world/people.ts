import {
  amendPlan,
  approveRun,
  approveTask,
  cancelRun,
  changeRun,
  costOverrun,
  isFinished,
  isPerTask,
  laneOverrun,
  ownsGateLanes,
  pauseRun,
  resumeRun,
  retryRequestSchema,
  retryTask,
  runDigest,
  skipTask,
  syncRun,
  type ChangeRunRequest,
  type Task,
} from "@laneway/domain";
import { SECOND } from "./agenda.ts";
import { Corrections } from "./corrections.ts";
import { FILES, isFlawed } from "./project.ts";
import { randomAmendment } from "./random-amendment.ts";
import { randomScope } from "./random-plan.ts";
import type { World } from "./world.ts";

/** In a storm they do anything at any time. In the calm they do only what a run that has come to rest asks of them. */
export class People {
  /** The target's head before someone rewrote it. */
  #lostHead: string | null = null;

  readonly #corrections: Corrections;

  constructor(private readonly world: World) {
    this.#corrections = new Corrections(world);
  }

  start(): void {
    const { agenda, random, weather } = this.world;
    agenda.every(
      () => random.between(1, 20 * SECOND),
      () => {
        if (weather.calm) return this.#helpAtRest();
        if (weather.strikes("meddling")) this.#meddle();
        if (weather.strikes("correction")) this.#corrections.correctSomething();
        if (weather.strikes("foreignPush")) this.#push();
        if (random.chance(0.2)) this.#help();
      },
    );
  }

  #meddle(): void {
    const { world } = this;
    const { random } = world;

    // A cancel ends the story, so it is kept for the moments at which it is hardest.
    if (random.chance(world.isPastReturn ? 0.4 : 0.02)) return void world.command("cancel", cancelRun);
    // A skip is hardest while the gate has the task in hand.
    const [atGate] = random.some(
      world.tasks.filter(({ status }) => status.state === "landing"),
      0.15,
    );
    if (atGate)
      return void world.command(`skip ${atGate.id} run`, (draft) => skipTask(draft, atGate.id, { dependents: "run" }));
    random.pick([
      () => world.command("pause", pauseRun),
      () => world.command("resume", resumeRun),
      () => world.command("resume", resumeRun),
      () => world.command("sync", syncRun),
      () => this.#amend(),
      () => this.#change({ parallel: random.between(1, 4) }),
      () =>
        this.#change({
          limits: { [random.pick(["attempts", "deferrals", "lanes", "cost_usd"])]: random.between(1, 6) },
        }),
      ...(world.tasks.length > 0 ? this.#meddlingsWith(random.pick(world.tasks)) : []),
    ])();
  }

  #meddlingsWith(task: Task): (() => unknown)[] {
    const { world } = this;
    const attempt = world.store.attemptOf(task);
    const dependents = world.random.pick(["run", "skip", undefined] as const);
    return [
      () => world.command(`skip ${task.id} ${dependents}`, (draft) => skipTask(draft, task.id, { dependents })),
      () => this.#retry(task),
      () => this.#approve(task, world.random.pick([attempt?.work?.commit, attempt?.base?.commit]) ?? world.git.main),
    ];
  }

  #amend(): void {
    const plan = randomAmendment(this.world);
    if (plan === null) return;
    const tasks = plan.tasks.map(({ id, depends_on }) => `${id}[${depends_on.join(" ")}]`);
    this.world.command(`amend ${tasks.join(" ")}, shared [${plan.shared.join(" ")}]`, (draft) =>
      amendPlan(draft, plan),
    );
  }

  #change(change: ChangeRunRequest): void {
    this.world.command(`set ${JSON.stringify(change)}`, (draft) => changeRun(draft, change));
  }

  #helpAtRest(): void {
    const { run, liveLanes } = this.world;
    const onlyPolls = liveLanes.length === 1 && liveLanes[0]!.kind === "poll";
    if (onlyPolls || ["needs_human", "paused", "proposed"].includes(run.status.state)) this.#help();
  }

  #help(): void {
    const { world } = this;
    if (isFinished(world.run.status.state)) return;
    this.#mendTarget();
    for (const task of world.tasks) {
      if (task.status.state !== "needs_human") continue;
      if (task.status.reason.code === "approval.required")
        this.#approve(task, world.store.attemptOf(task)!.work!.commit);
      else if (!this.#corrections.mayHandIn(task)) this.#retry(task);
    }
    if (laneOverrun(world.run)) this.#change({ limits: { lanes: world.run.tally.lanesSpent + 10 } });
    if (costOverrun(world.run)) this.#change({ limits: { cost_usd: world.run.usage.cost_usd! + 3 } });
    const { state } = world.run.status;
    const digest = runDigest(world.run);
    if (state === "needs_human" || state === "paused") world.command("resume", resumeRun);
    if (state === "proposed" && digest !== null) {
      world.observe("approved", digest);
      world.command("approve", (draft) => approveRun(draft, digest));
    }
  }

  #approve({ id }: Task, commit: string): void {
    this.world.observe("approved", `${id} ${commit}`);
    this.world.command(`approve ${id}`, (draft) => approveTask(draft, id, commit));
  }

  #retry({ id }: Task): void {
    const { random } = this.world;
    const changes = random.pick([{}, {}, { note: "Try again." }, { scope: randomScope(random) }, { checks: ["lint"] }]);
    const request = retryRequestSchema.parse(changes);
    this.world.command(`retry ${id} ${JSON.stringify(changes)}`, (draft) => retryTask(draft, id, request));
  }

  #push(): void {
    const { git, random, run, liveLanes } = this.world;
    if (git.target === null || this.#lostHead !== null) return;
    // A rewrite that races a landing is not promised anything: it can erase the only sign of whether that landed.
    if (
      random.chance(0.2) &&
      !isPerTask(run.settings) &&
      !this.world.isPastReturn &&
      run.tally.landings > 0 &&
      !liveLanes.some(({ owner }) => ownsGateLanes(owner))
    ) {
      this.#lostHead = git.target;
      git.target = git.commit({}, []);
      return this.world.note("person", "rewrites the target");
    }
    const [path, text] = [random.pick(FILES), random.pick(["by hand", "by hand again", "bug by hand"])];
    git.target = git.commit({ ...git.tree(git.target), [path]: text }, [git.target]);
    this.world.note("person", `pushes "${text}" to ${path}`);
  }

  #mendTarget(): void {
    const { git, liveLanes } = this.world;
    if (this.#lostHead !== null) {
      if (liveLanes.some(({ owner, state }) => ownsGateLanes(owner) && state === "claimed")) return;
      [git.target, this.#lostHead] = [this.#lostHead, null];
      this.world.note("person", "restores the target");
    }
    const files = Object.entries(git.target === null ? {} : git.tree(git.target));
    if (!files.some(([, text]) => isFlawed(text))) return;
    const mended = files.map(([path, text]) => [path, isFlawed(text) ? "mended" : text]);
    git.target = git.commit(Object.fromEntries(mended), [git.target!]);
    this.world.note("person", "mends the target");
  }
}
