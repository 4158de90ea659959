import { join } from "node:path";
import { fieldsOf, parseFields, readText, textOf, writeInPlace } from "@nerviz/basics";
import type { HostSetup } from "../host-setup.js";
import { checkClient, checkShadows, checkSubfolders, checkSwitches } from "./doctor.js";
import { LAUNCHER_ARGUMENT, LAUNCHER_FILE, registrationsFor, SETTINGS_FILE } from "./registration.js";
import { BUILT_IN_AGENTS, listAgents, listSkills } from "./roster.js";
import { readSettings } from "./settings/file.js";
import { rememberOriginal, settingsWithoutUs } from "./settings/original.js";
import { isRegistered, syncSettings, withoutHandlers } from "./settings/sync.js";
import { LOCAL_SETTINGS_FILE } from "./switches.js";

export const setup: HostSetup = {
  name: "Claude Code",
  folder: ".claude",
  launcher: LAUNCHER_FILE,
  settings: SETTINGS_FILE,
  personalSettings: LOCAL_SETTINGS_FILE,
  register(modes, root) {
    const settings = readSettings(root);
    const text = syncSettings(settings, registrationsFor(modes));
    return text === settings.text ? undefined : text;
  },
  remember: rememberOriginal,
  unregister: settingsWithoutUs,
  unregistered(modes, root) {
    const { tree } = readSettings(root);
    return registrationsFor(modes).flatMap((needed) => (isRegistered(tree, needed) ? [] : [needed.event]));
  },
  retire(root, isTheirs) {
    const settings = readSettings(root);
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
  hookCommand(root) {
    const entries = [fieldsOf(parseFields(readText(join(root, SETTINGS_FILE)))?.hooks).PreToolUse].flat();
    const handlers = entries.flatMap((entry) => fieldsOf(entry).hooks).map(fieldsOf);
    const program = textOf(handlers.find(({ args }) => [args].flat().includes(LAUNCHER_ARGUMENT))?.command);
    return program === undefined ? undefined : { program, env: { CLAUDE_PROJECT_DIR: root } };
  },
  payloadFor: (call, session, root, agent) =>
    JSON.stringify({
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
