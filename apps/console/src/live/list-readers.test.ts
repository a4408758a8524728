import { expect, test } from "vitest";
import { listReader } from "./list-readers.ts";

test("a page is read again until it is both full and settled", async () => {
  const pages = [["done"], ["open"], ["done"]];
  const asked = [];
  const readPage = async (_client, cursor = "0") => {
    const page = Number(cursor);
    asked.push(page);
    return { items: pages[page], next: page + 1 < pages.length ? String(page + 1) : null };
  };
  const read = listReader(readPage, (item) => item === "done");

  await read();
  pages[1] = ["done"];
  pages[2] = ["done", "new"];
  expect(await read()).toEqual(["done", "done", "done", "new"]);
  await read();
  expect(asked).toEqual([0, 1, 2, 1, 2, 2]);
});
