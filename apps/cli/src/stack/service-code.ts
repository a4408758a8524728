// Everything that is slow to import, so that it can load while Postgres starts.
export { startGateway } from "@laneway/gateway";
export { startLaneWorker } from "@laneway/lane-worker";
export { startReviewer } from "@laneway/reviewer";
export { startScheduler } from "@laneway/scheduler";
export { migrate } from "@laneway/store";
export { gitAccessOf, Mirrors } from "@laneway/workspace";
