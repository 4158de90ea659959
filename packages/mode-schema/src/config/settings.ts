import * as z from "zod/mini";
import type { Field } from "../data/field.js";
import {
  anyObject,
  anything,
  each,
  faultsOf,
  flag,
  mapOf,
  number,
  object,
  oneOf,
  type Shape,
  text,
  texts,
} from "../data/shapes.js";
import { error, type Fault, withConsequence } from "../fault.js";
import type { Options } from "../options.js";
import type { Subject } from "../subject.js";
import { checkHooks, EVENTS } from "./hooks.js";

const OPEN = { open: true };
const script = object(
  { type: oneOf("command"), command: text, padding: number },
  { ...OPEN, required: ["type", "command"] },
);
const attribution = object(each("commit pr", text), OPEN);

/** A wrong value for any of these costs the whole file. */
export const STRICT_KEYS: Readonly<Record<string, Shape>> = {
  ...each(
    `$schema model agent language outputStyle apiKeyHelper awsAuthRefresh awsCredentialExport otelHeadersHelper
    plansDirectory autoMemoryDirectory minimumVersion`,
    text,
  ),
  ...each(
    `disableAllHooks includeCoAuthoredBy includeGitInstructions enableAllProjectMcpServers respectGitignore
    alwaysThinkingEnabled spinnerTipsEnabled autoMemoryEnabled fastMode showThinkingSummaries prefersReducedMotion
    skipWebFetchPreflight disableSkillShellExecution syntaxHighlightingDisabled showTurnDuration verbose`,
    flag,
  ),
  ...each(
    "disabledMcpjsonServers availableModels companyAnnouncements claudeMdExcludes allowedHttpHookUrls httpHookAllowedEnvVars",
    texts,
  ),
  ...each("env worktree spinnerVerbs modelOverrides skillOverrides pluginConfigs autoMode", anyObject),
  ...each("statusLine fileSuggestion", script),
  cleanupPeriodDays: z.int("a whole number above 0").check(z.positive("a whole number above 0")),
  defaultShell: oneOf("bash", "powershell"),
  autoUpdatesChannel: oneOf("latest", "stable", "rc"),
  attribution: z.union([flag, attribution], "an object"),
  enabledPlugins: mapOf(z.union([flag, z.array(anything)], "true or false")),
  permissions: object({
    ...each("allow deny ask", z.array(anything, "a list of strings")),
    additionalDirectories: texts,
    defaultMode: oneOf("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"),
    disableBypassPermissionsMode: oneOf("disable"),
    disableAutoMode: anything,
  }),
  sandbox: object(
    { enabled: flag, excludedCommands: texts, network: object({ allowedDomains: texts }, OPEN) },
    OPEN,
  ),
};

/** The client passes over a wrong value for these. */
const LENIENT_KEYS = each(
  `hooks enabledMcpjsonServers allowedMcpServers deniedMcpServers extraKnownMarketplaces strictKnownMarketplaces
  blockedMarketplaces effortLevel fallbackModel advisorModel forceLoginMethod forceLoginOrgUUID theme tui teammateMode
  editorMode viewMode subagentStatusLine spinnerTipsOverride feedbackSurveyRate voice voiceEnabled preferredNotifChannel
  terminalProgressBarEnabled autoCompactEnabled autoScrollEnabled awaySummaryEnabled promptSuggestionEnabled
  fastModePerSessionOptIn skipDangerousModePermissionPrompt disableAutoMode useAutoModeDuringPlan prUrlTemplate
  showClearContextOnPlanAccept skillListingBudgetFraction skillListingMaxDescChars disableBundledSkills gcpAuthRefresh`,
  anything,
);

const SETTINGS = object(
  { ...STRICT_KEYS, ...LENIENT_KEYS },
  { harmless: [...EVENTS, "description", "comment"] },
);

export function checkSettings(settings: Field, subject: Subject, { blockedPlugins }: Options): Fault[] {
  const strayEvents = settings
    .members()
    .filter(({ key }) => EVENTS.includes(key))
    .map(({ name, line }) =>
      error(
        "dead-hook",
        line,
        `${name} stands outside \`hooks\`, so it never runs.`,
        "Move it into `hooks`.",
      ),
    );
  const blocked = settings
    .get("enabledPlugins")
    .members()
    .filter(
      ({ key, value }) =>
        value &&
        blockedPlugins.some((id) =>
          [key, key.split("@")[0]].some((name) => name?.toLowerCase() === id.toLowerCase()),
        ),
    )
    .map(({ key, line }) =>
      error(
        "blocked-plugin",
        line,
        `This enables \`${key}\`, which modes.schema.blockedPlugins bars.`,
        "Set it to false, or remove it.",
      ),
    );
  return [
    ...withConsequence("The client ignores the whole file, hooks included.", faultsOf(SETTINGS, settings)),
    ...checkHooks(settings.get("hooks"), subject),
    ...strayEvents,
    ...blocked,
  ];
}
