export { classOfAddress } from "./hosts/address-class.ts";
export { HostFilter, type Blocked, type Destination } from "./hosts/host-filter.ts";
export { HostProxy } from "./hosts/host-proxy.ts";
export { KeyProxy, type KeyProxyOptions } from "./keys/key-proxy.ts";
export type { ProviderRoute } from "./keys/routes.ts";
export { ProxyMetrics } from "./metrics.ts";
