import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import { Agent, ProxyAgent, type Dispatcher } from "undici";
import { upstreamProxyFor, type NetworkVariables } from "../upstream.ts";

/** The agents trust the system's authorities, a company's own among them, and Node 20 by itself does not. */
const SYSTEM_BUNDLES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];
const BUNDLE_VARIABLES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CODEX_CA_CERTIFICATE"];
/** A model may think for many minutes. The agent and its lane have their own limits. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };
const MOST_CONTEXTS = 16;

/** Making one takes tens of milliseconds, so lanes share them. By the text of their certificates. */
const contexts = new Map<string, SecureContext>();

/** The connections to one provider. */
export function dispatcherFor(baseUrl: URL, variables: NetworkVariables): Dispatcher {
  const isPlainHttp = baseUrl.protocol === "http:";
  const port = Number(baseUrl.port || (isPlainHttp ? 80 : 443));
  const uri = upstreamProxyFor({ host: baseUrl.hostname, port, isPlainHttp }, variables);
  const tls = isPlainHttp && uri === null ? {} : { secureContext: secureContextFor(variables) };
  if (uri === null) return new Agent({ ...NO_TIMEOUTS, connect: tls });
  return new ProxyAgent({ ...NO_TIMEOUTS, uri, requestTls: tls, proxyTls: tls, proxyTunnel: !isPlainHttp });
}

function secureContextFor(variables: NetworkVariables): SecureContext {
  const folder = variables.SSL_CERT_DIR ?? "";
  const inFolder = orElse([], () => readdirSync(folder)).map((name) => join(folder, name));
  const files = [...SYSTEM_BUNDLES, ...BUNDLE_VARIABLES.flatMap((name) => variables[name] ?? []), ...inFolder];
  const bundles = [...new Set(files.map((file) => orElse("", () => readFileSync(file, "utf8"))))];

  const key = bundles.join();
  if (contexts.size >= MOST_CONTEXTS) contexts.clear();
  const context = contexts.get(key) ?? createSecureContext({ ca: [...rootCertificates, ...bundles] });
  contexts.set(key, context);
  return context;
}

function orElse<Value>(fallback: Value, read: () => Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}
