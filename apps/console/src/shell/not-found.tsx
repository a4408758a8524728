import type { VNode } from "preact";
import { linkTo } from "../place.ts";
import { Empty } from "../ui/empty.tsx";
import { PageHeading } from "../ui/page-heading.tsx";

export function NotFound(): VNode {
  return (
    <>
      <PageHeading title="No such page" />
      <Empty title="This address leads nowhere">
        Check that the link was copied whole, or <a href={linkTo([])}>see all runs</a>.
      </Empty>
    </>
  );
}
