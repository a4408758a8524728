export * from "./access.ts";
export * from "./identity.ts";
export * from "./local-checkout.ts";
export * from "./remote.ts";
export * from "./lane-refs.ts";
export * from "./users-checkout.ts";
export * from "./probe.ts";
export * from "./signing.ts";
