import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { forgetDrafts } from "../live/use-draft.ts";
import { linkTo } from "../place.ts";
import { ReachContext, useConnection, useIdentity } from "../session/session.ts";
import { Icon } from "../ui/icon.tsx";
import { switchTheme } from "./theme.ts";

function Outage(): VNode {
  return (
    <p class="outage" data-tone="attention" role="alert">
      <strong>The gateway is not answering.</strong> This page may be out of date, and catches up by itself. If a local
      stack has stopped, <code>laneway up</code> prints a new link.
    </p>
  );
}

export function Shell({ children }: { children: ComponentChildren }): VNode {
  const { signOut } = useConnection();
  const { name, role, permissions } = useIdentity();

  function leave(): void {
    forgetDrafts();
    signOut();
  }

  return (
    <>
      <header class="top">
        <nav class="column" aria-label="Console">
          <a class="brand" href={linkTo([])}>
            <img src="console/icon.svg" alt="" width="26" height="26" />
            Laneway
          </a>
          <a class="section" href={linkTo(["stats"])}>
            Statistics
          </a>
          <span class="who quiet small">{name === role ? name : `${name} · ${role}`}</span>
          {permissions.includes("submit") && (
            <a class="button" href={linkTo(["new"])}>
              <Icon name="plus" /> New run
            </a>
          )}
          <button
            class="button bare"
            aria-label="Switch between light and dark"
            title="Light or dark"
            onClick={switchTheme}
          >
            <Icon name="theme" />
          </button>
          <button class="button bare" aria-label="Sign out" title="Sign out" onClick={leave}>
            <Icon name="leave" />
          </button>
        </nav>
      </header>
      {!useContext(ReachContext) && <Outage />}
      <main class="column stack wide">{children}</main>
    </>
  );
}
