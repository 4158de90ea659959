// The client runs with loopback as its only network, a throwaway home and a dummy key.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const BRIDGE = fileURLToPath(new URL("bridge.js", import.meta.url));
const CLIENT = fileURLToPath(
  new URL(`../client/node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`, import.meta.url),
);
const PATH = [dirname(process.execPath), process.env.PATH, "/usr/sbin", "/sbin"].join(":");
const UNSHARE_ARGS = [
  process.getuid?.() === 0 ? "-n" : "-rn",
  "sh",
  "-c",
  'ip link set lo up && exec "$@"',
  "sh",
];

export interface Sandbox {
  readonly root: string;
  readonly home: string;
  readonly temp: string;
  /** Where the scripted API listens. */
  readonly socket: string;
}

export function whyClientCannotRun(): string | undefined {
  return whyCannotRun(CLIENT, "e2e/client");
}

export function whyCannotRun(program: string, folder: string): string | undefined {
  if (process.platform !== "linux") return "the client runs in a network namespace, which only Linux has.";
  if (!existsSync(program)) return `the client is not installed. Run \`node scripts/install.js ${folder}\`.`;
  const probe = spawnSync("unshare", [...UNSHARE_ARGS, "true"], { env: { PATH }, encoding: "utf8" });
  if (probe.status === 0) return undefined;
  return `no network namespace can be made with unshare and ip: ${probe.error?.message ?? probe.stderr.trim()}`;
}

export function spawnClient(
  sandbox: Sandbox,
  args: readonly string[],
  stop: AbortSignal,
  variables: Readonly<Record<string, string>> = {},
): ChildProcessWithoutNullStreams {
  return spawnIsolated(sandbox, [CLIENT, ...args], stop, {
    ...variables,
    CLAUDE_CODE_TMPDIR: sandbox.temp,
    CLAUDE_CONFIG_DIR: join(sandbox.home, ".claude"),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ANTHROPIC_API_KEY: "dummy",
  });
}

/** The child leads a process group, which `stop` ends. */
export function spawnIsolated(
  { root, home, temp, socket }: Sandbox,
  argv: readonly string[],
  stop: AbortSignal,
  variables: Readonly<Record<string, string>>,
): ChildProcessWithoutNullStreams {
  stop.throwIfAborted();
  const env = {
    ...variables,
    PATH: [variables.PATH, PATH].filter(Boolean).join(":"),
    SHELL: "/bin/bash",
    HOME: home,
    TMPDIR: temp,
  };
  const command = [process.execPath, BRIDGE, socket, ...argv];
  const child = spawn("unshare", [...UNSHARE_ARGS, ...command], { cwd: root, env, detached: true });
  const endGroup = (): unknown => child.pid && process.kill(-child.pid, "SIGKILL");
  stop.addEventListener("abort", endGroup);
  return child.on("exit", () => stop.removeEventListener("abort", endGroup));
}
