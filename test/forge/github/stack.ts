import { Stack } from "../../kit/index.ts";
import type { MockGitHub } from "./mock.ts";

/** Sends git to a local remote for the repository that the mock stands for. */
export function gitSettings(github: MockGitHub, remote: string) {
  github.gitDir = remote;
  return { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: `url.${remote}.insteadOf`, GIT_CONFIG_VALUE_0: github.repo };
}

/** The services, for the repository that the mock stands for. `env` is the reviewer's, and `shared` is for all. */
export async function stackOn(github: MockGitHub, env = {}, shared = {}) {
  const stack = await Stack.start({ services: ["scheduler"], env: { LANEWAY_REPOS: github.url, ...shared } });
  const git = gitSettings(github, stack.repo.url);
  await Promise.all([stack.start("lane-worker", git), stack.start("reviewer", { ...git, ...github.env, ...env })]);
  return stack;
}
