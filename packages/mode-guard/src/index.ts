import { defineMode, type Mode, type Written } from "@nerviz/core";
import { brief, briefCallee, briefSession } from "./briefing.js";
import { judgeBarredAgent, judgeCall } from "./calls.js";
import { rulesOf } from "./listing.js";
import { type Options, optionsSchema } from "./options.js";
import { judgeDeniedTool } from "./rules/deny.js";
import { judgeSettingsChange } from "./rules/self-protection.js";
import { judgeToolRead } from "./secrets/suspects.js";
import { judgeCallsWrites, judgeShell } from "./shell.js";
import { endWork } from "./sweep.js";
import { gathered, isOn } from "./verdicts.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    guard: Written<Options>;
  }
}

const guard: Mode<Options> = defineMode({
  name: "guard",
  description:
    "Holds territories, frozen specs, secrets and git's history, for file tools and the shell alike.",
  options: optionsSchema,
  defaults: { maxBlocks: 1 },
  rules: rulesOf,
  bounded: true,
  tools: ({ deny }) => deny.flatMap(({ tool }) => tool ?? []),
  // With no stop hook, no event after a call is registered.
  idleHooks: (options) => (options.sweep || isOn("discard-work", options) ? [] : ["stop", "agentStop"]),
  secretFiles: ({ secrets }) => secrets ?? [],
  hooks: {
    beforeShell: (shell, context) => gathered(judgeShell(shell, context)),
    beforeWrites: (event, context) =>
      judgeBarredAgent(context.actor) ?? gathered(judgeCallsWrites(event, context)),
    beforeCommit: (commit, context) =>
      gathered([
        context.isOn("secret-commit")
          ? import("./secrets/commit.js").then(({ judgeCredentials }) => judgeCredentials(commit, context))
          : undefined,
        commit.scope === "call"
          ? import("./commit.js").then(({ judgeForbiddenChanges }) => judgeForbiddenChanges(commit, context))
          : import("./diff.js").then(({ judgeDiff }) => judgeDiff(commit, context)),
      ]),
    beforeRead: (read, context) =>
      read.via === "tool" ? gathered([judgeToolRead(read, context)]) : undefined,
    beforeCall: (call, { actor }) => judgeCall(call, actor) ?? briefCallee(call, actor),
    beforeTool: judgeDeniedTool,
    prompt: (_, { actor }) => brief(actor),
    agentStart: (_, { actor }) => brief(actor),
    sessionStart: (start, { actor }) => briefSession(start, actor),
    settingsChange: (change, { options }) => judgeSettingsChange(change, options),
    stop: (_, context) => endWork(context),
    agentStop: (_, context) => endWork(context),
  },
  doctor: async (context) => (await import("./freeze/doctor.js")).examineSpecs(context),
});

export default guard;
