import { join } from "node:path";
import { expect, test } from "vitest";
import { task } from "../../kit/index.ts";
import { CHART } from "../chart.ts";
import { IMAGES, RELEASED_FILES } from "./archives.ts";
import { ON_A_NODE, Site } from "./site.ts";

test("a run that the released chart and image have begun is finished by today's", ON_A_NODE, async () => {
  const site = await Site.start(IMAGES.released, IMAGES.current);
  await site.deploy(IMAGES.released, {}, join(RELEASED_FILES, CHART));
  const build = `
    [ -e $LANEWAY_TASK.txt ] || echo "begun by $LANEWAY_LANE" > $LANEWAY_TASK.txt
    if [ $LANEWAY_TASK != early ]; then signal $LANEWAY_TASK; await upgraded; fi`;
  const later = ["a", "b", "c", "d"].map((id) => task(id, { depends_on: ["early"] }));
  const run = await site.submit({ agents: site.agentOf(build), checks: ["true"], tasks: [task("early"), ...later] });
  await site.noting(site.outside.signalled("a", "b"));
  const [lane] = await site.client.lanes(run, "a");

  await site.deploy(IMAGES.current);
  for (const component of ["scheduler", "lane-worker", "reviewer"]) await site.settle(component);
  site.outside.signal("upgraded");

  await site.expectLandedOnce(run);
  const images = (await site.plane.list("pods")).map(({ spec }) => spec.containers[0].image);
  expect(images).not.toContain(IMAGES.released.name);
  expect(site.repo.read("a.txt")).toBe(`begun by ${lane.id}`);
});
