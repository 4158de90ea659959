import type { Engine } from "@nerviz/core/engine";
import { Git } from "@nerviz/git";

export type Surroundings = Pick<Engine, "root" | "plan" | "platform" | "host" | "run" | "startedAt">;

const GIT_SECONDS = 25;

export function gitIn(folder: string, { run }: Surroundings): Git {
  const launch = { root: folder, running: new Set<() => void>(), timeoutSeconds: GIT_SECONDS };
  return new Git((argv, options) => run(argv, { ...launch, ...options }), folder);
}
