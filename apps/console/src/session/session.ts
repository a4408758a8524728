import { reachesPool } from "@laneway/api";
import type { Client, Identity, RunReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import { createContext, type Context } from "preact";
import { useContext } from "preact/hooks";
import type { News } from "../live/news.ts";

/** One token's way to the gateway. */
export interface Connection {
  client: Client;
  news: News;
  /** Told by each load whether the gateway answered. */
  onReach: (isReached: boolean) => void;
  /** `why` is for when it was not the person's own wish. */
  signOut: (why?: string) => void;
}

export const ConnectionContext = createContext<Connection | null>(null);
export const IdentityContext = createContext<Identity | null>(null);
export const ReachContext = createContext(true);

function useGiven<Value>(context: Context<Value | null>): Value {
  const value = useContext(context);
  if (value === null) throw new Error("This component belongs inside <SignedIn>.");
  return value;
}

export const useConnection = (): Connection => useGiven(ConnectionContext);
export const useIdentity = (): Identity => useGiven(IdentityContext);

/** The gateway decides what is allowed. This only keeps buttons that it would refuse off the page. */
export function useMaySteer(run: RunReport): boolean {
  const identity = useIdentity();
  const isOpen = !isFinished(run.state) && run.reason?.code !== "run.cancelling";
  return isOpen && identity.permissions.includes("steer") && reachesPool(identity, run.pool);
}
