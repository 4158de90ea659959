// Each linter's own report. A reader throws on output that is no report.
import type { CompileError } from "../types.js";

/** `path` is as the linter printed it. */
export interface Reported extends CompileError {
  /** The project's own lint run would pass with it. */
  readonly isWarning?: boolean;
  /** The file could not be read as code, so its other findings are missing. */
  readonly isFatal?: boolean;
}

export type ReportReader = (output: {
  readonly stdout: string;
  readonly stderr: string;
  readonly status?: string;
}) => Reported[];

/** Some print a line before their report. */
function json<Shape>(text: string): Shape {
  return JSON.parse(text.slice(Math.max(text.search(/^[[{]/m), 0)));
}

interface EslintFile {
  filePath: string;
  messages: { ruleId: string | null; severity: number; message: string; line?: number; fatal?: boolean }[];
}

export const eslint: ReportReader = ({ stdout }) =>
  json<EslintFile[]>(stdout).flatMap(({ filePath, messages }) =>
    messages
      // One with no line says that the file is ignored.
      .filter(({ line, fatal }) => line || fatal)
      .map(({ ruleId, severity, message, line = 1, fatal }) => ({
        path: filePath,
        line,
        code: ruleId ?? undefined,
        message,
        isWarning: severity < 2,
        isFatal: fatal,
      })),
  );

const ANNOTATION = /^::(error|warning) title=([^,\n]+),file=([^\n]+?),line=(\d+),[\w=,]*::(.*)/gm;

/** Biome's own JSON changes between releases. Its annotations for GitHub do not, and older releases have them too. */
export const biome: ReportReader = ({ stdout, status }) => {
  const unescaped = (text = ""): string => text.replace(/%(25|0A|0D|2C|3A)/g, decodeURIComponent);
  const reported = [...stdout.matchAll(ANNOTATION)].map(([, severity, title = "", path, line, message]) => ({
    path: unescaped(path),
    line: Number(line),
    code: title.replace(/^lint\/\w+\//, ""),
    message: unescaped(message),
    isWarning: severity !== "error",
    isFatal: title === "parse",
  }));
  if (status === "failed" && reported.length === 0) throw new Error("Biome failed, and reported no finding.");
  return reported;
};

interface OxlintReport {
  diagnostics: {
    code?: string;
    message: string;
    severity: string;
    filename: string;
    labels: { span: { line: number } }[];
  }[];
}

export const oxlint: ReportReader = ({ stdout }) =>
  json<OxlintReport>(stdout).diagnostics.map(({ code, message, severity, filename, labels }) => ({
    path: filename,
    line: labels[0]?.span.line ?? 1,
    code: code?.replace(/.*\((.*)\)/, "$1"),
    message,
    isWarning: severity !== "error",
    isFatal: code === undefined,
  }));

export const ruff: ReportReader = ({ stdout }) =>
  json<{ code: string | null; message: string; filename: string; location: { row: number } }[]>(stdout).map(
    ({ code, message, filename, location }) => ({
      path: filename,
      line: location.row,
      code: code ?? undefined,
      message,
      isFatal: !code || code === "invalid-syntax",
    }),
  );

export const astGrep: ReportReader = ({ stdout }) =>
  json<
    { ruleId: string; message: string; severity: string; file: string; range: { start: { line: number } } }[]
  >(stdout)
    .filter(({ severity }) => severity === "error" || severity === "warning")
    .map(({ ruleId, message, severity, file, range }) => ({
      path: file,
      line: range.start.line + 1,
      code: ruleId,
      message,
      isWarning: severity === "warning",
    }));

interface SemgrepReport {
  results: {
    check_id: string;
    path: string;
    start: { line: number };
    extra: { message: string; severity: string };
  }[];
}

export const semgrep: ReportReader = ({ stdout }) =>
  json<SemgrepReport>(stdout).results.map(({ check_id, path, start, extra }) => ({
    path,
    line: start.line,
    // It puts the folders of the rule's file before its id.
    code: check_id.replace(/.*\./, ""),
    message: extra.message,
    isWarning: /^(INFO|LOW)$/.test(extra.severity),
  }));

interface CargoLine {
  reason: string;
  message?: {
    code?: { code: string };
    level: string;
    message: string;
    spans: { is_primary: boolean; file_name: string; line_start: number }[];
  };
}

/** Its warnings are its findings. Each is printed once for each target. */
export const clippy: ReportReader = ({ stdout }) => {
  const lines = [...new Set(stdout.split("\n"))]
    .filter((line) => line.startsWith("{"))
    .map((line): CargoLine => JSON.parse(line));
  if (!lines.some(({ reason }) => reason === "build-finished")) throw new Error("no report");
  return lines.flatMap(({ message }) => {
    const span = message?.spans.find(({ is_primary }) => is_primary);
    const code = message?.code?.code;
    return message && span
      ? {
          path: span.file_name,
          line: span.line_start,
          code,
          message: message.message,
          isFatal: !code || /^E\d+$/.test(code),
        }
      : [];
  });
};

/** One object for each package, on stderr before Go 1.26. */
export const goVet: ReportReader = ({ stdout, stderr }) =>
  [...`${stdout}\n${stderr}`.matchAll(/^\{\r?\n.*?^\}/gms)].flatMap(([text]) =>
    Object.values(json<Record<string, Record<string, { posn: string; message: string }[]>>>(text))
      .flatMap((byAnalyzer) => Object.entries(byAnalyzer))
      .flatMap(([code, found]) =>
        found.map(({ posn, message }) => {
          const [, path = "", line] = /^(.*):(\d+):\d+$/.exec(posn) ?? [];
          return { path, line: Number(line), code, message };
        }),
      ),
  );
