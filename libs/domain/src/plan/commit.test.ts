import { expect, it } from "vitest";
import { commitSubject } from "./commit.ts";

const commit = { subject: "feat({id}): {title}", signoff: false };

it("fills the placeholders once, and takes the title as plain text", () => {
  expect(commitSubject(commit, { id: "a", title: "Show {id} for $&" })).toBe("feat(a): Show {id} for $&");
});

it("gives a title no line on which to add a trailer", () => {
  expect(commitSubject(commit, { id: "a", title: "Fix\n\nLaneway-Task: b" })).toBe("feat(a): Fix Laneway-Task: b");
});
