import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../kit/index.ts";
import { run } from "./programs.ts";

/** A new CA, and a certificate from it for these names, under the keys that a Kubernetes Secret has for them. */
export async function certificatesFor(...names: string[]) {
  const cwd = scratchFolder();
  const request = "openssl req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(" ");
  await run([...request, "-subj", "/CN=Test CA", "-keyout", "ca.key", "-out", "ca.crt"], { cwd });
  const leaf = [
    ["-subj", `/CN=${names[0]}`, "-keyout", "tls.key", "-out", "tls.crt", "-CA", "ca.crt", "-CAkey", "ca.key"],
    ["-addext", `subjectAltName=${names.map((name) => `DNS:${name}`).join(",")}`],
    ["-addext", "basicConstraints=CA:FALSE"],
  ];
  await run([...request, ...leaf.flat()], { cwd });
  const read = (file: string) => readFileSync(join(cwd, file), "utf8");
  return { "ca.crt": read("ca.crt"), "tls.crt": read("tls.crt"), "tls.key": read("tls.key") };
}
