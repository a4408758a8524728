import { expect, test } from "vitest";
import { Story } from "../../memory/story.ts";

/** The builder changes nothing and rebuts `finding`, and the reviewer holds to it. */
function goRound(story: Story, finding: string, answer: string | null) {
  const rebuttal = { finding, evidence: "Line 7 does that." };
  story.finish("build a", { code: "built", summary: null, evidence: null, rebuttals: [rebuttal] });
  expect(story.claim("review a")).toMatchObject({ rebuttals: [rebuttal] });
  story.fail("review a", "review.rejected", { disputes: [{ ...rebuttal, answer }] });
}

function sentBack(refine_rounds: number) {
  const story = new Story({ limits: { refine_rounds }, tasks: [{ id: "a" }] });
  story.build("a");
  story.fail("review a", "review.rejected");
  return story;
}

test("a dispute that goes round twice is put to a person, with both sides", () => {
  const story = sentBack(9);
  goRound(story, "Escape the name.", "Line 7 escapes the title.");
  expect(story.lanes).toEqual(["build a"]);
  goRound(story, "escape the name", "The name is still raw.");

  const message = expect.stringMatching(/The builder: Line 7 does that.\nThe reviewer: The name is still raw./);
  expect(story.task("a").status).toMatchObject({ reason: { code: "review.disputed", message } });
});

test("disputes over two findings are not one that has gone round twice", () => {
  const story = sentBack(9);
  goRound(story, "Escape the name.", "It stands.");
  goRound(story, "Close the file.", "It stands.");
  expect(story.lanes).toEqual(["build a"]);
});

test("a dispute in the last round is shown with both sides too", () => {
  const story = sentBack(1);
  goRound(story, "Escape the name.", null);
  expect(story.task("a").status).toMatchObject({ reason: { code: "review.disputed" } });
});
