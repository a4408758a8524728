/** What one of the doctor's checks has found. Only `failed` keeps a run from working. */
export type Finding = { check: string; message: string } & (
  | { state: "ok" }
  | { state: "warning" | "failed"; action: string }
);
