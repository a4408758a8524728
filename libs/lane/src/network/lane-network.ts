import type { Socket } from "node:net";
import type { PrivateNetwork } from "@laneway/process";
import type { Variables } from "../toolchains/shell-variables.ts";

export type Undo = () => void;

/** The network of one lane's programs: the machine's, or under `confine` one of their own. */
export interface LaneNetwork {
  /** Undefined for the machine's. */
  readonly namespace: PrivateNetwork | undefined;
  /** A program's environment, with whatever leads it out of this network. */
  environment(env: Variables): Variables;
  /** Takes the connections to a port on the lane's loopback, for the key proxy. */
  listen(onConnection: (socket: Socket) => void): Promise<{ port: number; close: Undo }>;
  /** Lets the lane reach its agent's providers by itself. */
  allowProviders(urls: readonly string[]): Promise<Undo>;
  /** Lets this process reach a port on the lane's loopback. */
  expose(port: number): Promise<Undo>;
}
