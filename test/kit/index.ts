export * from "./fixtures.ts";
export * from "./repository.ts";
export * from "./scene.ts";
export * from "./scripted-agent.ts";
export * from "./servers.ts";
export * from "./stack.ts";
