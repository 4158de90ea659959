import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readText } from "@nerviz/basics";
import { Inputs, planFor, setupFilesOf } from "@nerviz/compiler";
import type { Config, Mode } from "@nerviz/core";
import { type Engine, WORK_FOLDER } from "@nerviz/core/engine";
import { HOST_FLAG } from "@nerviz/hosts/fallback";
import { defaultSetup, registrationsFor, SETUPS, setupsOf } from "@nerviz/hosts/setup";
import { answer, currentPlatform, liveEngine } from "@nerviz/runtime";
import { Client, runLauncher, type Wiring } from "./client.js";
import { Commands } from "./commands.js";
import { type Files, writeFiles } from "./files.js";
import { commitAll } from "./git.js";
import { Session } from "./session.js";

export interface Setup {
  /** The coding agent to play, as `hosts` in a config names it. Default `claude-code`. */
  readonly host?: string;
  readonly modes: readonly Mode[];
  /** By the mode's name, as a config would give them. */
  readonly options?: Readonly<Record<string, object>>;
  readonly classes?: Config["classes"];
  readonly files?: Files;
  /** Whether the project is a git repository, with the files committed. Default true. */
  readonly git?: boolean;
}

/**
 * A test body, for any test runner. It makes a scratch project, plays the conversation through the real
 * core in this process, and removes the project.
 */
export function scenario(
  setup: Setup,
  play: (session: Session, commands: Commands) => Promise<unknown>,
): () => Promise<void> {
  return async () => {
    const base = realpathSync.native(mkdtempSync(join(tmpdir(), "nerviz-")));
    const root = join(base, "project");
    try {
      mkdirSync(root);
      writeFiles(root, setup.files ?? {});
      if (setup.git !== false) commitAll(root);
      const engine = engineFor(setup, root, join(base, "home"));
      await play(
        new Session(new Client(root, join(base, "transcripts"), wire(engine))),
        new Commands(engine),
      );
    } finally {
      rmSync(base, { recursive: true, force: true, maxRetries: 3 });
    }
  };
}

/** A session in a project that `nerviz build` has set up. Each event starts the real hook as a process. */
export function openSession(root: string): Session {
  const hooks = (): ReturnType<Required<Wiring>["hooks"]> =>
    JSON.parse(readText(join(root, defaultSetup.settings)) ?? "{}").hooks ?? {};
  if (Object.keys(hooks()).length === 0)
    throw new Error(`No hook is registered in ${root}. Run \`nerviz build\` there.`);
  const transcripts = join(root, WORK_FOLDER, "test-transcripts");
  return new Session(
    new Client(root, transcripts, {
      hooks,
      standIn: defaultSetup.standIn,
      deliver: (input) => runLauncher(root, input),
    }),
  );
}

function engineFor(
  { host = defaultSetup.id, modes, options = {}, classes }: Setup,
  root: string,
  home: string,
): Engine {
  const stray = Object.keys(options).find((name) => !modes.some((mode) => mode.name === name));
  if (stray) throw new Error(`There are options for "${stray}", which is not one of the scenario's modes.`);
  const loaded = modes.map((mode) => ({ key: mode.name, specifier: mode.name, exported: mode }));
  // Through JSON, as a real plan goes.
  const plan = JSON.parse(
    JSON.stringify({
      id: "test",
      notices: [],
      hosts: [host],
      setup: setupFilesOf(new Inputs(root), [host]),
      ...planFor({ classes, modes: options }, loaded),
    }),
  );
  return liveEngine({
    root,
    plan,
    platform: currentPlatform({ ...process.env, HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: "" }),
    loadMode: async (name) => modes.find((mode) => mode.name === name) as Mode,
  });
}

function wire(engine: Engine): Wiring {
  const hooks = Object.fromEntries(
    registrationsFor(engine.plan.modes).map(({ event, entry }) => [event, [entry]]),
  );
  const [setup] = setupsOf(engine.plan);
  if (!setup)
    throw new Error(
      `"${engine.plan.hosts}" is no host. Choose among ${SETUPS.map(({ id }) => id).join(", ")}.`,
    );
  const { standIn } = setup;
  return setup === defaultSetup
    ? { standIn, hooks: () => hooks, deliver: (input) => answer(input, engine, []) }
    : { standIn, deliver: (input) => answer(input, engine, [HOST_FLAG, setup.id]) };
}
