// One file, by its content.
import { closeSync, openSync, readSync } from "node:fs";
import { readText, statsOf, withLf } from "@nerviz/basics";
import { checkMcp } from "./config/mcp.js";
import { checkSettings } from "./config/settings.js";
import type { Field } from "./data/field.js";
import { readFrontmatter } from "./data/frontmatter.js";
import { readJson } from "./data/json.js";
import { error, type Fault } from "./fault.js";
import type { Options } from "./options.js";
import { checkHooksFile, listedModules } from "./plugins/hooks-file.js";
import { checkManifest } from "./plugins/manifest.js";
import { checkModule } from "./plugins/module.js";
import { checkPrompt, isNoPrompt } from "./prompts/prompt.js";
import type { Kind, Subject } from "./subject.js";

export interface Checked extends Subject {
  /** With LF line ends. */
  readonly text: string;
  /** The frontmatter or the JSON. Absent when it cannot be read. */
  readonly data?: Field;
  readonly faults: readonly Fault[];
}

type JsonCheck = (data: Field, subject: Subject, options: Options) => readonly Fault[];

const JSON_CHECKS: Readonly<Partial<Record<Kind, JsonCheck>>> = {
  settings: checkSettings,
  mcp: checkMcp,
  manifest: checkManifest,
  hooks: checkHooksFile,
};

/** Nothing for a file that turns out to be none of the client's. */
export function checkContent(subject: Subject, content: string, options: Options): Checked | undefined {
  const text = withLf(content);
  if (subject.kind === "module")
    return listedModules(subject.home).includes(subject.absolutePath)
      ? { ...subject, text, faults: checkModule(text) }
      : undefined;
  const checkJson = JSON_CHECKS[subject.kind];
  if (checkJson) {
    const { data, faults } = readJson(subject.kind === "settings" && text.trim() === "" ? "{}" : text);
    return {
      ...subject,
      text,
      data,
      faults: [...faults, ...(data ? checkJson(data, subject, options) : [])],
    };
  }
  const parsed = readFrontmatter(text);
  if (isNoPrompt(subject, parsed)) return undefined;
  return { ...subject, text, data: parsed.data, faults: checkPrompt(subject, text, parsed) };
}

export function checkFile(subject: Subject, options: Options): Checked | undefined {
  // Inside the client's sandbox, a device stands in for each file that a command may not create.
  if (statsOf(subject.absolutePath)?.isCharacterDevice()) return undefined;
  const content = readText(subject.absolutePath);
  const checked = checkContent(subject, content ?? "", options);
  if (!checked) return undefined;
  if (content !== undefined) return { ...checked, faults: [...checkEncoding(subject), ...checked.faults] };
  const fault = error(
    "unreadable",
    1,
    "The file cannot be read.",
    "Check its size, its permissions, and where it links to.",
  );
  return { ...checked, data: undefined, faults: [fault] };
}

/** Nerviz reads any encoding. The client does so only for settings. */
function checkEncoding({ kind, absolutePath }: Subject): Fault[] {
  const start = Buffer.alloc(2);
  const file = openSync(absolutePath, "r");
  readSync(file, start);
  closeSync(file);
  const mark = start.toString("hex");
  const fault = (what: string): Fault[] => [
    error("encoding", 1, `The client cannot read this file, which ${what}.`, "Save it as plain UTF-8."),
  ];
  if (mark === "efbb") return kind === "hooks" ? fault("starts with a byte order mark") : [];
  return kind !== "settings" && (mark === "fffe" || mark === "feff") ? fault("is saved as UTF-16") : [];
}
