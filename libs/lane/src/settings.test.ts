import { expect, test } from "vitest";
import { workerSettings } from "./settings.ts";

test("a worker does not start with a setting that hands the forge's token to agents", () => {
  const env = { LANEWAY_AGENT_ENV: "CI,LANEWAY_FORGE_TOKEN" };
  expect(() => workerSettings({ env })).toThrow("LANEWAY_AGENT_ENV must not hand the forge's token to agents");
});
