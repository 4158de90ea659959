import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, readText, withLf } from "@nerviz/basics";
import { throwIfAny } from "@nerviz/basics/problems";
import type { ModePlan, Plan } from "@nerviz/core/engine";
import { defaultSetup, gapsOf, howToAdd, SETUPS, setupsOf } from "@nerviz/hosts/setup";
import { ensureWorkFolder, loosenings } from "@nerviz/runtime";
import { writeChunks, writeManifest } from "./cache/write.js";
import { type Compiled, compile } from "./compile.js";
import { LOCAL_NAMES } from "./config/find.js";
import { writeJsonSchema } from "./config/json-schema.js";
import { wrongExamples } from "./examples.js";
import { refuseHomeFolder } from "./home-folder.js";
import { Inputs } from "./inputs.js";
import { GENERATED, sourceOf } from "./own-files.js";
import { backupOf, rewrite } from "./registrations.js";
import { isVendored, vendoredSource } from "./vendor.js";

export interface BuildOptions {
  /** The script that rebuilds a stale cache. */
  readonly refresher: string;
  /** The module of the commands that a vendored launcher answers. */
  readonly vendoredCli: string;
  /** Left out, the launcher stays of the kind that it is. */
  readonly vendor?: boolean;
}

export interface BuildReport {
  readonly modes: readonly string[];
  readonly hosts: readonly string[];
  readonly isVendored: boolean;
  /** The generated files that differed from what the config gives. */
  readonly outdated: readonly string[];
  readonly warnings: readonly string[];
  /** What one person's local config loosens. */
  readonly loosened: readonly string[];
  /** For each host whose registration was written: the trust step that is left, and what it cannot hold. */
  readonly advice: readonly string[];
}

interface Prepared {
  readonly inputs: Inputs;
  readonly compiled: Compiled;
  /** The launcher comes first: the client loads new settings at once, and they must find it there. */
  readonly outdated: ReadonlyMap<string, string | undefined>;
  readonly vendor: boolean;
  /** The plan without the local config, where there is one. */
  readonly shared: Plan | undefined;
}

/** Nothing is written until the config and the settings have both been read without fault. */
export async function build(root: string, options: BuildOptions): Promise<BuildReport> {
  refuseHomeFolder(root);
  const prepared = await prepare(root, options);
  const { inputs, compiled, outdated, vendor } = prepared;
  const cached = vendor ? undefined : writeChunks(root, compiled);
  ensureWorkFolder(root);
  const setups = setupsOf(compiled.plan);
  for (const setup of setups) if (outdated.has(setup.settings)) setup.remember(root, backupOf(setup, root));
  for (const [name, content] of outdated) rewrite(root, name, content);
  for (const { settings } of setups) inputs.watch(join(root, settings));
  if (cached) writeManifest(root, { refresher: options.refresher, inputs: inputs.stamps, build: cached });
  writeJsonSchema(root, compiled);
  const report = reportOf(prepared, root);
  return { ...report, warnings: [...report.warnings, ...coverSubfolders(root)] };
}

/** A person's own settings that cannot be edited must not fail the team's build. */
function coverSubfolders(root: string): string[] {
  try {
    defaultSetup.coverSubfolders(root);
    return [];
  } catch (error) {
    return [`${defaultSetup.name} is not guarded when it is started in a subfolder. ${messageOf(error)}`];
  }
}

export async function verify(root: string, options: BuildOptions): Promise<BuildReport> {
  return reportOf(await prepare(root, options), root);
}

async function prepare(root: string, options: BuildOptions): Promise<Prepared> {
  // git may check the launcher out with CRLF.
  const scriptIn = (name: string): string => withLf(readText(join(root, name)) ?? "");
  const present = scriptIn(defaultSetup.launcher);
  const vendor = options.vendor ?? (present ? isVendored(present) : !existsSync(join(root, "package.json")));
  const inputs = new Inputs(root);
  const compiled = await compile(inputs, vendor ? { sharedOnly: true, cli: options.vendoredCli } : {});
  throwIfAny(await wrongExamples(compiled, root));
  const outdated = new Map<string, string | undefined>();
  const launcher = vendor ? vendoredSource(compiled, root) : sourceOf("launcher");
  if (present !== launcher) outdated.set(defaultSetup.launcher, launcher);
  const { hosts, transport } = compiled.plan;
  const isServed = transport === "resident" && hosts.includes(defaultSetup.id);
  const resident =
    isServed || setupsOf({ hosts }).some((each) => each.keepsResident) ? sourceOf("resident") : undefined;
  const residentNow = scriptIn(defaultSetup.resident);
  if (resident ? residentNow !== resident : residentNow.startsWith(GENERATED))
    outdated.set(defaultSetup.resident, resident);
  const servers = defaultSetup.serversEdit(root, isServed);
  if (servers) outdated.set(defaultSetup.servers, servers.text);
  const shared = compiled.hasLocal
    ? (await compile(new Inputs(root), { sharedOnly: true }).catch(() => undefined))?.plan
    : undefined;
  const needs = { hosts, transport, modes: modesToRegister(compiled.plan, shared) };
  for (const setup of SETUPS) {
    const isNamed = needs.hosts.includes(setup.id);
    const text = isNamed ? setup.register(needs, root) : undefined;
    const edit = isNamed ? text && { text } : setup.unregister(root, backupOf(setup, root));
    if (edit) outdated.set(setup.settings, edit.text);
  }
  return { inputs, compiled, outdated, vendor, shared };
}

/** The settings are the team's, so one person's local config may add entries but never take one away. */
function modesToRegister(plan: Plan, shared: Plan | undefined): readonly ModePlan[] {
  const needsOf = ({ name, hooks, tools, timeoutSeconds }: ModePlan): string =>
    JSON.stringify([name, hooks, tools, timeoutSeconds]);
  return [
    ...new Map([...(shared?.modes ?? []), ...plan.modes].map((mode) => [needsOf(mode), mode])).values(),
  ];
}

function reportOf(
  { compiled: { plan, hints }, outdated, vendor, shared }: Prepared,
  root: string,
): BuildReport {
  const unread = LOCAL_NAMES.filter((name) => vendor && existsSync(join(root, name))).map(
    (name) => `${name} has no effect: a vendored launcher is the same for everyone.`,
  );
  const dropped = SETUPS.filter(({ id, settings }) => outdated.has(settings) && !plan.hosts.includes(id)).map(
    ({ id, name }) =>
      `${name} is no longer guarded, since \`hosts\` does not name it. To keep it: ${howToAdd(id, plan)}`,
  );
  return {
    modes: plan.modes.map(({ name }) => name),
    hosts: plan.hosts,
    advice: [
      ...setupsOf(plan)
        .filter(({ settings }) => outdated.has(settings))
        .flatMap((setup) =>
          [setup.trust ?? [], gapsOf(setup, plan)].flat().map((text) => `${setup.name}: ${text}`),
        ),
      ...(outdated.has(defaultSetup.servers) && plan.transport === "resident"
        ? defaultSetup.residentAdvice(plan)
        : []),
    ],
    loosened: shared ? loosenings(shared, plan) : [],
    isVendored: vendor,
    outdated: [...outdated.keys()],
    warnings: [...plan.notices.map(({ text }) => text), ...hints, ...unread, ...dropped],
  };
}
