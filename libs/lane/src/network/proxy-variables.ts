import type { Variables } from "../toolchains/shell-variables.ts";

const OWN_LOOPBACK = "localhost,127.0.0.1,::1,0.0.0.0,.localhost";
const PROXY_VARIABLES = ["http_proxy", "https_proxy", "all_proxy"];
/** npm, pnpm and Yarn read these before the usual ones, and before a proxy in their own settings. */
const PACKAGE_MANAGER_VARIABLES = ["npm_config_proxy", "npm_config_https_proxy", "yarn_http_proxy", "yarn_https_proxy"];

/** Some programs read only the small spelling of a name, and some only the capital one. */
function inBothCases(names: readonly string[], value: string): Variables {
  return Object.fromEntries(names.flatMap((name) => [name, name.toUpperCase()]).map((name) => [name, value]));
}

/** A program's environment in a confined lane, whose only way out is the proxy at this port of its loopback. */
export function throughProxy(env: Variables, port: number): Variables {
  const properties = [
    ...["http", "https"].flatMap((scheme) => [`-D${scheme}.proxyHost=127.0.0.1`, `-D${scheme}.proxyPort=${port}`]),
    "-Daether.connector.http.useSystemProperties=true",
  ].join(" ");
  return {
    ...env,
    ...inBothCases([...PROXY_VARIABLES, ...PACKAGE_MANAGER_VARIABLES], `http://127.0.0.1:${port}`),
    ...inBothCases(["no_proxy", "npm_config_noproxy"], OWN_LOOPBACK),
    // Node's own `fetch` follows the variables only with this, and only from version 22.21.
    NODE_USE_ENV_PROXY: "1",
    // Java reads none of them.
    MAVEN_OPTS: `${env.MAVEN_OPTS ?? ""} ${properties}`.trim(),
    GRADLE_OPTS: `${env.GRADLE_OPTS ?? ""} ${properties}`.trim(),
  };
}

/** An agent's variables, with the key proxy on loopback excepted from any other proxy that they name. */
export function sparingLoopback(variables: Readonly<Variables>): Readonly<Variables> {
  if (!Object.keys(variables).some((name) => PROXY_VARIABLES.includes(name.toLowerCase()))) return variables;
  const excepted = variables.no_proxy || variables.NO_PROXY;
  if (excepted === "*") return variables;
  return { ...variables, ...inBothCases(["no_proxy"], excepted ? `${excepted},127.0.0.1` : "127.0.0.1") };
}
