import { existsSync, readFileSync } from "node:fs";

const RESTRICTION = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const PROFILE = "bwrap-userns-restrict";
/** Under the restriction a namespace can be made but not set up, so bubblewrap fails at one of these two steps. */
const SYMPTOM = /setting up uid map: Permission denied|Failed RTM_NEWADDR: Operation not permitted/;

/** Ubuntu's own profile lifts the restriction for bubblewrap alone. */
export const APPARMOR_FIX =
  "Load Ubuntu's profile for it: `sudo apt-get install apparmor-profiles && " +
  `sudo cp /usr/share/apparmor/extra-profiles/${PROFILE} /etc/apparmor.d/ && ` +
  `sudo apparmor_parser -r /etc/apparmor.d/${PROFILE}\``;

/** Whether bubblewrap's `complaint` comes from the kernel setting that Ubuntu has switched on since 24.04. */
export function isAppArmorRefusal(complaint: string): boolean {
  const isSwitchedOff = existsSync(RESTRICTION) && readFileSync(RESTRICTION, "utf8").trim() === "0";
  return SYMPTOM.test(complaint) && !isSwitchedOff;
}
