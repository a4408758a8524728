import { afterAll, beforeAll } from "vitest";
import { Stack, type ServiceName } from "../../kit/index.ts";
import { GiteaShop } from "../shop.ts";
import { startGitea, type GiteaServer } from "./server.ts";

/** Starts a Gitea for the file's tests, and returns the way to it. */
export function useGiteaServer() {
  let gitea: GiteaServer;
  beforeAll(async () => {
    gitea = await startGitea();
  });
  afterAll(() => gitea?.stop());
  return () => gitea;
}

/** Each of the file's tests can then open a repository, with services that work on it. */
export function useGitea(server = useGiteaServer()) {
  return async ({ protect = true, env = {}, services = ["scheduler"] as ServiceName[] } = {}) => {
    const gitea = server();
    const stack = await Stack.start({
      services,
      env: { LANEWAY_REPOS: gitea.url, LANEWAY_FORGE_POLL: "500ms", ...env },
    });
    const shop = await GiteaShop.open(stack, gitea, { protect });
    await Promise.all([stack.start("lane-worker", shop.env), stack.start("reviewer", shop.env)]);
    return { stack, shop, agent: stack.agent, client: stack.client };
  };
}
