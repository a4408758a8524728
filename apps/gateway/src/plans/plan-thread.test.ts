import { expect, test } from "vitest";
import { PlanThread } from "./plan-thread.ts";

test("a job that outlasts its time is refused as too large", async () => {
  const thread = await PlanThread.start();
  const input = Buffer.from(`tasks:\n${"  - id: a\n".repeat(10_000)}`);
  await expect(thread.perform({ name: "read", input }, 1)).rejects.toMatchObject({
    kind: "too_large",
    code: "plan.too_large",
  });
});
