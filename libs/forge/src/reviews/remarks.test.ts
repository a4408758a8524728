import { expect, test } from "vitest";
import { issuePolicy } from "../selection/policy.ts";
import { findRemarks } from "./remarks.ts";

const onLine = (id: number, body: string, fields = {}) => ({ id, body, path: "a.ts", line: 3, thread: "t", ...fields });

async function heardIn({ reviews = [], comments = [], heard = [], env = {} }) {
  const forge = {
    account: async () => "robot[bot]",
    isByInsider: async ({ author }) => author !== "stranger",
    comments: async () => comments.map(([author, body], id) => ({ id, author, body })),
    pulls: {
      reviews: async () =>
        reviews.map(([author, state, body, ...lines], id) => ({ id, author, state, body, comments: lines })),
    },
  };
  return (await findRemarks(forge, issuePolicy(env), 1, heard)).map(({ message }) => message);
}

test("a request for changes counts with its comments on lines, each of them once", async () => {
  const reviews = [
    ["ada", "changes_requested", "Not yet", onLine(1, "Rename it"), onLine(2, "Settled", { isResolved: true })],
  ];
  expect(await heardIn({ reviews })).toEqual(["Not yet", "Rename it"]);
  expect(await heardIn({ reviews, heard: ["review:0", "line:1"] })).toEqual([]);
});

test("a stranger starts nothing unless the settings trust them, and neither does Laneway itself", async () => {
  const reviews = [
    ["stranger", "changes_requested", "Delete it", onLine(1, "/laneway All of it")],
    ["robot[bot]", "commented", "", onLine(2, "Changed")],
  ];
  expect(await heardIn({ reviews })).toEqual([]);
  expect(await heardIn({ reviews, env: { LANEWAY_TRUSTED_AUTHORS: "Stranger" } })).toEqual(["Delete it", "All of it"]);
});

test("a plain comment counts only if it is addressed to Laneway, which its own account does by the command", async () => {
  const comments = [
    ["ada", "Looks good, thanks @robot"],
    ["ada", "@robotics have a look"],
    ["ada", "@Robot: add a test"],
    ["robot[bot]", "@robot no"],
    ["robot[bot]", "/laneway Use euros\r\n<!-- and pounds -->"],
  ];
  expect(await heardIn({ comments })).toEqual(["@Robot: add a test", "Use euros"]);
});

test("what has been dismissed, or approved by its own author since, asks for nothing", async () => {
  const reviews = [
    ["ada", "changes_requested", "Taken back"],
    ["bob", "dismissed", "Overruled"],
    ["cy", "commented", "", onLine(1, "Stands")],
    ["ada", "approved", "Fine", onLine(2, "A nit")],
  ];
  expect(await heardIn({ reviews })).toEqual(["Stands"]);
});

test("a review that is too long for one round leaves the rest for the next", async () => {
  const reviews = [["ada", "commented", "", ...Array.from({ length: 50 }, (_, id) => onLine(id, `${id}`))]];
  expect(await heardIn({ reviews })).toHaveLength(40);
  expect(await heardIn({ reviews, heard: Array.from({ length: 40 }, (_, id) => `line:${id}`) })).toHaveLength(10);
});
