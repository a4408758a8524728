import { expect, test } from "vitest";
import { Contact } from "./contact.ts";

function confirmedAt(...times: number[]) {
  const contact = new Contact(30);
  for (const time of times) contact.confirm(time);
  return contact;
}

test("lasts from the first confirmation to the latest", () => {
  expect([confirmedAt(0, 30, 59).hasLasted(60), confirmedAt(0, 30, 60).hasLasted(60)]).toEqual([false, true]);
});

test("starts again after a sleep, or when the clock is set back", () => {
  expect([confirmedAt(0, 30, 60, 91).hasLasted(1), confirmedAt(0, 30, 60, 29).hasLasted(1)]).toEqual([false, false]);
});

test("starts again after an outage, however short", () => {
  const contact = confirmedAt(0, 30, 60);
  contact.lose();
  contact.confirm(61);
  expect(contact.hasLasted(1)).toBe(false);
});
