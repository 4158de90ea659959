import { join } from "node:path";
import { fieldsOf, parseFields, readText, textOf, writeInPlace } from "@nerviz/basics";
import type { DefaultSetup } from "../host-setup.js";
import { parseSettings, readSettings, type SettingsFile } from "../settings/file.js";
import { rememberOriginal, settingsWithoutUs } from "../settings/original.js";
import { isRegistered, syncSettings, withoutHandlers } from "../settings/sync.js";
import { howToAdd } from "../shared/facts.js";
import { checkClient, checkShadows, checkSubfolders, checkSwitches } from "./doctor.js";
import { LAUNCHER_FILE, type OurEntry, ourEntriesIn, RESIDENT_FILE } from "./handlers.js";
import { copyIfDue, isResident } from "./local-copy.js";
import { HOST_ID, LOCAL_SETTINGS_FILE, registrationsFor, SETTINGS_FILE } from "./registration.js";
import { BUILT_IN_AGENTS, listAgents, listSkills } from "./roster.js";
import { SERVER_ENTRY, SERVERS_FILE, serversEdit, withApproval } from "./server-entry.js";
import { writeLocalCopy } from "./write-local-copy.js";

const FILE: SettingsFile = { path: SETTINGS_FILE, blank: "{}\n" };

/** The one before a call comes first. */
function entriesOf(root: string): OurEntry[] {
  const entries = ourEntriesIn(parseFields(readText(join(root, SETTINGS_FILE))));
  return [...entries.filter(({ event }) => event === "PreToolUse"), ...entries];
}

export const defaultSetup: DefaultSetup = {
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
  resident: RESIDENT_FILE,
  servers: SERVERS_FILE,
  settings: SETTINGS_FILE,
  otherSettings: [LOCAL_SETTINGS_FILE],
  signs: [".claude"],
  trust: undefined,
  register(needs, root) {
    const settings = readSettings(root, FILE);
    const synced = syncSettings(settings, registrationsFor(needs.modes, needs));
    const text = withApproval(parseSettings(synced, FILE), needs.transport === "resident");
    return text === settings.text ? undefined : text;
  },
  remember: (root, backup) => rememberOriginal(root, FILE, backup),
  unregister: (root, backup) =>
    settingsWithoutUs(root, FILE, backup, (settings) => withApproval(settings, false)),
  serversEdit,
  residentAdvice: ({ hosts }) => [
    "Claude Code: Restart a session that is open. It has no resident yet, and refuses each call.",
    ...(hosts.includes("copilot")
      ? []
      : [
          `GitHub Copilot: It cannot read these settings, so it is not guarded. If anybody uses it: ${howToAdd("copilot", { hosts })}`,
        ]),
  ],
  coverSubfolders(root) {
    const entries = copyIfDue(root);
    if (entries) writeLocalCopy(root, entries);
  },
  residentCommand: (root) =>
    entriesOf(root).some(isResident) ? [SERVER_ENTRY.command, ...SERVER_ENTRY.args] : undefined,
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
      const entries = entriesOf(root);
      if (!entries.some(({ event }) => event === "PreToolUse")) return undefined;
      const { command, args } = entries.find((entry) => !isResident(entry))?.handler ?? {};
      return [command, args]
        .flat()
        .map((word) => String(word).replace(/^\$\{CLAUDE_PROJECT_DIR\}/, () => root));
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
    settings: () => [...checkSwitches(root, platform), ...checkSubfolders(root)],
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
