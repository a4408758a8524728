import { expect, test } from "vitest";
import { inOtherNode } from "../testing/other-node.ts";
import { HeadAndTail } from "./head-and-tail.ts";

test("keeps whole a text that fits", () => {
  const kept = new HeadAndTail(3, 3);
  expect(["ab", "cd", "ef"].map((text) => kept.write(text))).toEqual(["ab", "c", ""]);
  expect([kept.rest(), kept.text()]).toEqual(["def", "abcdef"]);
});

test("marks how much was cut", () => {
  const kept = new HeadAndTail(2, 3);
  for (const letter of "abcdefghijklmnop") kept.write(letter);
  expect(kept.text()).toBe("ab\n[... 11 characters cut ...]\nnop");
});

test("never cuts inside a character", () => {
  const kept = new HeadAndTail(3, 3);
  kept.write("😀😀😀😀");
  expect(kept.text()).toBe("😀\n[... 4 characters cut ...]\n😀");
});

test("a program's endless line of 1 GB passes through a 32 MB heap", async () => {
  const script = `
    const program = lib.startProcess({
      argv: ["sh", "-c", "printf start; yes $(printf %01000d 0) | head -c 1001000000 | tr -d '\\n'; printf end"],
      cwd: "/", env: {}, signal: new AbortController().signal, sandbox: { kind: "none" },
    });
    const masked = new lib.Masker(["hunter2"]).stream();
    const kept = new lib.HeadAndTail(5, 3);
    const lines = lib.splitLines(() => {}, 1000);
    lib.readText(program.stdout, (text) => {
      kept.write(masked.write(text));
      lines.write(text);
    });
    await program.exited;
    console.log(kept.text());`;
  const { printed } = await inOtherNode(script, ["--max-old-space-size=32"]);
  expect(printed).toBe("start\n[... 1000000000 characters cut ...]\nend");
}, 180_000);
