import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import type { LaneContext } from "../lane.ts";
import type { Slot } from "../slots/slot.ts";
import { ConfinedNetwork } from "./confined-network.ts";
import { confinementOf, requireConfinable } from "./confinement.ts";
import type { LaneNetwork, Undo } from "./lane-network.ts";

const nothingToUndo = (): Promise<Undo> => Promise.resolve(() => undefined);

const MACHINES_NETWORK: LaneNetwork = {
  namespace: undefined,
  environment: (env) => env,
  async listen(onConnection) {
    const server = createServer({ allowHalfOpen: true, noDelay: true }, onConnection);
    await once(server.listen(0, "127.0.0.1"), "listening");
    server.on("error", () => undefined);
    return { port: (server.address() as AddressInfo).port, close: () => void server.close() };
  },
  allowProviders: nothingToUndo,
  expose: nothingToUndo,
};

/** By the slot that a lane holds, for as long as it does. */
const openNetworks = new WeakMap<Slot, Promise<LaneNetwork>>();

/** The same one for each checkout of the lane, so that all its programs meet there. A second slot has another. */
export function networkOf(lane: LaneContext): Promise<LaneNetwork> {
  const confine = confinementOf(lane);
  if (confine === undefined) return Promise.resolve(MACHINES_NETWORK);
  const known = openNetworks.get(lane.slot);
  if (known) return known;

  const opening = requireConfinable(lane).then(() => ConfinedNetwork.open(lane, confine.hosts ?? []));
  openNetworks.set(lane.slot, opening);
  lane.whenDone(async () => {
    openNetworks.delete(lane.slot);
    (await opening.catch(() => null))?.close();
  });
  return opening;
}
