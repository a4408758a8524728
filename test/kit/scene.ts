import { join } from "node:path";
import type { Report, TaskReport } from "@laneway/api";
import { Client } from "@laneway/client";
import type { RunState } from "@laneway/domain";
import { until } from "./fixtures.ts";
import { Repository, TARGET, type Files } from "./repository.ts";
import { ScriptedAgent } from "./scripted-agent.ts";

export const ADMIN_TOKEN = "a-token-for-tests-0123456789abcdef";
const AT_REST: RunState[] = ["done", "cancelled", "needs_human"];

/** A task that the scripted agent's default build fits. */
export function task(id: string, fields: object = {}) {
  return { id, prompt: `Do ${id}.`, scope: [`${id}.txt`], ...fields };
}

export type Outcome = Report & { task: Record<string, TaskReport> };

/** A repository, an agent, and a user at a gateway. How the services run is the subclass's business. */
export abstract class Scene {
  readonly repo: Repository;
  readonly agent: ScriptedAgent;
  abstract readonly gatewayUrl: string;

  constructor(
    readonly dir: string,
    files?: Files,
  ) {
    this.repo = new Repository(dir, files);
    this.agent = new ScriptedAgent(join(dir, "agent"));
  }

  get client() {
    return new Client({ url: this.gatewayUrl, token: ADMIN_TOKEN });
  }

  plan(fields: object) {
    return { title: "Work", repo: this.repo.url, target: TARGET, agents: { build: this.agent.spec }, ...fields };
  }

  /** Returns the run's id. */
  async submit(fields: object) {
    return (await this.client.submit(this.plan(fields))).id;
  }

  async look(run: string): Promise<Outcome> {
    const report = await this.client.report(run);
    return { ...report, task: Object.fromEntries(report.tasks.map((each) => [each.id, each])) };
  }

  /** The report, once `matches` holds for it. */
  when(run: string, matches: (outcome: Outcome) => unknown) {
    return until(async () => {
      const outcome = await this.look(run);
      return matches(outcome) ? outcome : undefined;
    });
  }

  /** The report, once the run is done, cancelled or needs a person. */
  async rest(run: string) {
    await until(async () => AT_REST.includes((await this.client.run(run)).state));
    return this.look(run);
  }

  async run(fields: object) {
    return this.rest(await this.submit(fields));
  }
}
