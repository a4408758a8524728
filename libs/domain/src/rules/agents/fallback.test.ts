import { expect, test } from "vitest";
import { Story } from "../../memory/story.ts";

const HOUR = 3_600_000;
const withFallback = () =>
  new Story({ agents: { build: { use: "claude", fallback: "codex" } }, limits: { wait: "1h" }, tasks: [{ id: "a" }] });

test("the fallback works while the first is held, however long that is, and the first again afterwards", () => {
  const story = withFallback();
  story.fail("build a", "agent.rate_limited", { retryAfterMs: 5 * HOUR });
  expect(story.claim("build a")).toMatchObject({ agent: { use: "codex" } });
  story.build("a");
  story.wait(5 * HOUR);
  expect(story.claim("review a")).toMatchObject({ agent: { use: "claude" } });
});

test("when both are held, the wait is for the one that is free first", () => {
  const story = withFallback();
  story.fail("build a", "agent.rate_limited", { retryAfterMs: 2 * HOUR });
  story.fail("build a", "agent.rate_limited", { retryAfterMs: 9 * HOUR });
  const until = new Date(story.now.getTime() + 2 * HOUR).toISOString();
  expect(story.run.status).toMatchObject({ reason: { code: "agent.rate_limited", until } });
});

test.each(["agent.auth", "agent.quota", "agent.spawn_failed"])(
  "%s parks the run only once no fallback is left",
  (code) => {
    const story = withFallback();
    story.fail("build a", code);
    expect(story.memory.events.at(-1)).toMatchObject({ type: "lane.warning", code });
    expect(story.lane("build a")).toMatchObject({ agent: "codex", fallbacks: [] });
    story.fail("build a", code);
    expect(story.run.status).toMatchObject({ reason: { code } });
  },
);
