// Exports are annotated, so each file's declarations follow from that file alone. tsup's own `dts` checks the
// whole program for each package, which takes ten times as long, also for everyone who installs from git.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, posix } from "node:path";
import ts from "typescript";

const FORMAT: ts.FormatDiagnosticsHost = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: () => process.cwd(),
  getNewLine: () => "\n",
};

/** From `src` to `dist`: the declarations of the entries, and of the files that those refer to. */
export function writeDeclarations(entries: readonly string[]): void {
  const sources = new Set(entries);
  for (const source of sources) {
    const text = readFileSync(source, "utf8");
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(text, {
      fileName: source,
      compilerOptions: { stripInternal: true },
    });
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, FORMAT));
    const file = source.replace(/^src/, "dist").replace(/\.ts$/, ".d.ts");
    mkdirSync(dirname(file), { recursive: true });
    // TypeScript drops a reference to a file that it was not given.
    const references = text.match(/^\/\/\/ <reference path=.*\n/gm) ?? [];
    writeFileSync(file, references.join("") + outputText);
    for (const { fileName } of ts.preProcessFile(outputText).importedFiles) {
      if (fileName.startsWith("."))
        sources.add(posix.join(dirname(source), fileName.replace(/\.js$/, ".ts")));
    }
  }
}
