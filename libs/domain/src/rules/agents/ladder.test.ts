import { expect, test } from "vitest";
import { Story } from "../../memory/story.ts";

const LADDER = ["haiku", "sonnet", "opus"].map((model) => ({ use: "claude", model }));
const climbing = () => new Story({ agents: { build: LADDER }, tasks: [{ id: "a" }] });

test("a failed attempt and a return each move the task one up, and the next agent hears of the last", () => {
  const story = climbing();
  story.fail("build a", "agent.timeout");
  expect(story.claim("build a")).toMatchObject({ agent: { model: "sonnet" }, predecessor: "claude (haiku)" });
  story.build("a");
  expect(story.lane("review a").agent).toBe("claude (opus)");
  story.fail("review a", "check.failed");
  expect(story.claim("build a")).toMatchObject({ agent: { model: "opus" }, predecessor: "claude (sonnet)" });
});

test.each(["lease.expired", "setup.failed", "agent.rate_limited"])("%s is not the agent's doing", (code) => {
  const story = climbing();
  story.fail("build a", code);
  expect(story.lane("build a").agent).toBe("claude (haiku)");
});

test("a builder that changes nothing parks the task only when no stronger one is left", () => {
  const story = climbing();
  for (const model of ["haiku", "sonnet", "opus"]) {
    expect(story.lane("build a").agent).toBe(`claude (${model})`);
    story.build("a", "the same");
    story.fail("review a", "check.failed");
  }
  expect(story.task("a").status.state).toBe("needs_human");
  expect(story.memory.verdicts.map(({ firstWorkOf }) => firstWorkOf)).toEqual(
    LADDER.map(({ model }) => `claude (${model})`),
  );
});
