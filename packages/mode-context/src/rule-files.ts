// Each agent has a folder of rule files, whose frontmatter says which paths they are about.
import { digestOf, parseVersioned, readText, statsOf, walk, writeAtomically } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";

const INDEX_VERSION = 1;

export interface Source {
  readonly folder: string;
  readonly name: RegExp;
  /** The key of the frontmatter that holds the globs. */
  readonly key: string;
  /** The agent that loads these files by itself, when it reads a matching file. */
  readonly host: string;
}

const SOURCES: readonly Source[] = [
  { folder: ".claude/rules", name: /\.md$/i, key: "paths", host: "claude-code" },
  { folder: ".cursor/rules", name: /\.mdc?$/i, key: "globs", host: "cursor" },
  { folder: ".github/instructions", name: /\.instructions\.md$/i, key: "applyTo", host: "copilot" },
];

export interface RuleFile {
  readonly file: string;
  readonly paths: readonly string[];
  readonly host: string;
  /** Of its text. Teams keep the same rule in the folder of each agent. */
  readonly digest: string;
}

/** Every touch asks this, so the YAML is parsed again only when a file has changed. */
export async function ruleFilesOf({ root, workFolder }: ProjectContext): Promise<readonly RuleFile[]> {
  const found = SOURCES.filter(({ folder }) => statsOf(`${root}/${folder}`)).flatMap((source) =>
    walk(`${root}/${source.folder}`, () => true).files.flatMap((name) =>
      source.name.test(name) ? { source, file: `${source.folder}/${name}` } : [],
    ),
  );
  if (found.length === 0) return [];
  const stamp = digestOf(found.map(({ file }) => `${file} ${statsOf(`${root}/${file}`)?.ctimeMs}`).join());
  const indexFile = `${workFolder()}/rule-files.json`;
  const index = parseVersioned<{ stamp: string; files: RuleFile[] }>(readText(indexFile), INDEX_VERSION);
  if (index?.stamp === stamp) return index.files;
  const { readRuleFile } = await import("./rule-file.js");
  const files = found.flatMap(
    ({ file, source }) => readRuleFile(file, readText(`${root}/${file}`) ?? "", source) ?? [],
  );
  writeAtomically(indexFile, JSON.stringify({ version: INDEX_VERSION, stamp, files }));
  return files;
}
