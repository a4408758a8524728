import { useEffect, useState } from "preact/hooks";

/** The time, drawn again each second for as long as `isTicking`. */
export function useNow(isTicking: boolean): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!isTicking) return undefined;
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [isTicking]);
  return Date.now();
}
