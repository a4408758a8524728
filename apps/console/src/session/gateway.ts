/** The gateway is wherever this page came from, which may be under a proxy's prefix. */
export const GATEWAY = location.origin + location.pathname.replace(/\/(console\/index\.html)?$/, "");
