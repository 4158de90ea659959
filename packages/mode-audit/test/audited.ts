import { block, defineMode, warn } from "@nerviz/core";
import { scenario } from "@nerviz/testing";
import audit from "../src/index.js";

const prices = {
  big: { input: 3, output: 15, cacheRead: 0.3, cacheWrite5m: 3.75, cacheWrite1h: 6 },
  small: { input: 1, output: 5, cacheRead: 0.1, cacheWrite5m: 1.25, cacheWrite1h: 2 },
};

/** Stands for the modes that judge. */
const judge = defineMode({
  name: "judge",
  description: "Refuses what is locked.",
  tools: () => ["mcp__db__*"],
  hooks: {
    beforeWrite: ({ path }) =>
      path.includes("locked") ? block(`${path} is locked.`, { rule: "no-locked" }) : undefined,
    beforeTool: () => warn("That is the live database."),
    stop: ({ answer }) => (answer === "red" ? block("The tests are red.") : undefined),
  },
});

const classes = {
  interview: { skills: ["interview"], sticky: true },
  ops: { skills: ["publish"], agents: ["deployer"] },
};

/** The play gets the session, a way to list the runs, and the commands. */
export function audited(play, options = {}) {
  const setup = { modes: [judge, audit], classes, options: { audit: { prices, dir: "trail", ...options } } };
  return scenario(setup, (session, commands) => {
    const runs = async (flags) =>
      (await commands.run("audit", { flags: { json: true, ...flags } })).json.runs;
    return play(session, runs, commands);
  });
}

export const pause = (milliseconds = 5) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A reply, kept clear of the events around it: they are put in order by the clock. */
export async function spend(thread, output, more = {}) {
  await pause(2);
  thread.say("ok", { model: "big", output, ...more });
  await pause(2);
}
