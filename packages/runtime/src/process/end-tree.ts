import { spawnSync } from "node:child_process";

/** Ends a program that leads its own process group, with all that it has started. */
export function endTree(pid: number): void {
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
    else process.kill(-pid, "SIGKILL");
  } catch {
    // It ended by itself in the meantime.
  }
}
