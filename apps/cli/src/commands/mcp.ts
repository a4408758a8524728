import { finished } from "node:stream/promises";
import { createMcpServer, type Surroundings } from "@laneway/mcp";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../../../package.json" with { type: "json" };
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { repositoryOnForge } from "../forge/open-forge.ts";
import { aborted, interruption } from "../interruption.ts";
import { repoForGateway } from "../repo-for-gateway.ts";
import { withSession } from "../session.ts";

/** A session for each call, so that an agent that is merely open keeps no local stack running. */
const SURROUNDINGS: Surroundings = {
  withClient: (work) => withSession(({ client }) => work(client)),
  resolveRepo: (written) => repoForGateway(written),
  resolveRepoOnForge: (written) => repositoryOnForge("./-", written),
};

export default async function mcp(): Promise<ExitStatus> {
  const server = serveStdio(() => createMcpServer(manifest.version, SURROUNDINGS));
  await Promise.race([finished(process.stdin).catch(() => undefined), aborted(interruption())]);
  await server.close();
  return EXIT.done;
}
