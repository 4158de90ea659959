import { join } from "node:path";
import { fieldsOf, parseFields, readText, textOf, writeInPlace } from "@nerviz/basics";
import type { HomeSetup } from "../host-setup.js";
import { readSettings, type SettingsFile } from "../settings/file.js";
import { rememberOriginal, settingsWithoutUs } from "../settings/original.js";
import { isRegistered, syncSettings, withoutHandlers } from "../settings/sync.js";
import { checkClient, checkShadows, checkSubfolders, checkSwitches } from "./doctor.js";
import {
  HOST_ID,
  LAUNCHER_ARGUMENT,
  LAUNCHER_FILE,
  registrationsFor,
  SETTINGS_FILE,
} from "./registration.js";
import { BUILT_IN_AGENTS, listAgents, listSkills } from "./roster.js";
import { LOCAL_SETTINGS_FILE } from "./switches.js";

const FILE: SettingsFile = { path: SETTINGS_FILE, blank: "{}\n" };

export const homeSetup: HomeSetup = {
  id: HOST_ID,
  name: "Claude Code",
  can: {
    ask: true,
    nameSkills: true,
    nameAgents: true,
    keepTranscript: true,
    tellFailure: true,
    warn: true,
    outliveTurn: true,
  },
  folder: ".claude",
  launcher: LAUNCHER_FILE,
  settings: SETTINGS_FILE,
  otherSettings: [LOCAL_SETTINGS_FILE],
  signs: [".claude"],
  trust: undefined,
  register({ modes, hosts }, root) {
    const settings = readSettings(root, FILE);
    const text = syncSettings(settings, registrationsFor(modes, hosts));
    return text === settings.text ? undefined : text;
  },
  remember: (root, backup) => rememberOriginal(root, FILE, backup),
  unregister: (root, backup) => settingsWithoutUs(root, FILE, backup),
  unregistered({ modes }, root) {
    const { tree } = readSettings(root, FILE);
    return registrationsFor(modes).flatMap((needed) => (isRegistered(tree, needed) ? [] : [needed.event]));
  },
  agentFile: (name, markdown) => ({ [`.claude/agents/${name}.md`]: markdown }),
  standIn: {
    say: (payload) => payload,
    hear({ exitCode, stdout, stderr }) {
      const { hookSpecificOutput, systemMessage } = parseFields(stdout) ?? {};
      const { permissionDecision, permissionDecisionReason, additionalContext } =
        fieldsOf(hookSpecificOutput);
      const reason = textOf(permissionDecisionReason);
      return {
        block: exitCode === 2 ? (reason ?? stderr) : undefined,
        ask: permissionDecision === "ask" ? reason : undefined,
        note: textOf(additionalContext),
        warning: textOf(systemMessage),
      };
    },
    command(root) {
      const entries = [fieldsOf(parseFields(readText(join(root, SETTINGS_FILE)))?.hooks).PreToolUse].flat();
      const handlers = entries.flatMap((entry) => fieldsOf(entry).hooks).map(fieldsOf);
      const program = textOf(handlers.find(({ args }) => [args].flat().includes(LAUNCHER_ARGUMENT))?.command);
      return program === undefined ? undefined : [program, join(root, LAUNCHER_FILE)];
    },
  },
  retire(root, isTheirs) {
    const settings = readSettings(root, FILE);
    const text = withoutHandlers(settings, isTheirs);
    if (text !== settings.text) writeInPlace(join(root, SETTINGS_FILE), text);
    return text !== settings.text;
  },
  roster: (root) => ({
    skills: listSkills(root).map((skill) => ({
      ...skill,
      files: skill.names.map((name) => `.claude/skills/${name}/SKILL.md`),
    })),
    agents: listAgents(root),
    builtInAgents: BUILT_IN_AGENTS,
  }),
  switches: checkSwitches,
  doctor: (root, platform, outputOf) => ({
    client: () => checkClient(outputOf),
    settings: () => [...checkSwitches(root, platform), ...checkSubfolders(root, outputOf)],
    skills: () => checkShadows(root, platform),
  }),
  payloadFor: (call, session, root, agent) => ({
    session_id: session,
    cwd: root,
    hook_event_name: "PreToolUse",
    tool_use_id: session,
    agent_type: agent,
    ...("command" in call
      ? { tool_name: "Bash", tool_input: call }
      : { tool_name: "Write", tool_input: { file_path: join(root, call.write), content: "" } }),
  }),
  sessionIn: (piped) => textOf(parseFields(piped)?.session_id),
};
