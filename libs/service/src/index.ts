export * from "./create-app.ts";
export * from "./health.controller.ts";
export * from "./serve.ts";
