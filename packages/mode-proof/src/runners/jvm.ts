import { posix } from "node:path";
import { isFile, statsOf } from "@nerviz/basics";
import type { Options } from "@nerviz/shell/options";
import { filesUnder, foldersWith, folderWith } from "../disk.js";
import type { Call, Runner, Runners } from "./call.js";
import { valued } from "./options.js";
import type { Ran, Target } from "./target.js";

const GRADLE_FILES = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];
const NO_TESTS = ["!**/src/test/**"];

/** The classes that filters such as `com.acme.PriceTest#adds` or `*Price*` name, or with none the whole module. */
function testsIn(path: string, filters: readonly string[]): Target {
  const globs = filters
    .flatMap((list) => list.split(","))
    .filter((filter) => !filter.startsWith("!"))
    .map((filter) => filter.trim().replace(/#.*|\.java$|(?<=[A-Z][\w*]*)\.[a-z*].*/s, ""))
    .map((name) => `**/${name.replaceAll(".", "/")}.*`);
  return { path, language: "jvm", ...(globs.length > 0 && { globs }) };
}

function java(options: Options, call: Call): Ran {
  const [first] = options.words;
  if (first === undefined) return undefined;
  if (first.endsWith(".java")) return call.script(first, "jvm");
  if (options.has("jar")) {
    const jar = call.path(first);
    const path = /^.*(?=\/(target|build\/libs)\/[^/]+$)/.exec(jar)?.[0];
    // Any other jar is a tool, such as a linter.
    return path ? [{ path, language: "jvm", globs: NO_TESTS, builtAt: statsOf(jar)?.mtimeMs }] : undefined;
  }
  const stem = `/${first.replace(/Kt$/, "").replaceAll(".", "/")}`;
  const files = filesUnder(call.moduleFolder(["pom.xml", ...GRADLE_FILES]));
  const classPath = (options.value("classpath") ?? ".").split(/[:;]/);
  const builtAt = classPath
    .map((folder) => statsOf(`${call.path(folder)}${stem}.class`)?.mtimeMs)
    .find(Boolean);
  const sources = files.filter((file) => file.endsWith(`${stem}.java`) || file.endsWith(`${stem}.kt`));
  return sources.map((path) => ({ path, language: "jvm", builtAt }));
}

const maven: Runner = [
  `- h|v|idle ${valued("f|file pl|projects P|activate-profiles s|settings gs T|threads l|log-file rf|resume-from b t D|define")}`,
  (options, call) => {
    const defined = [
      ...options.values("define"),
      ...call.args.flatMap((word) => /^-D(.+)/s.exec(word)?.[1] ?? []),
    ];
    const skips = defined.some((each) => /^(skipTests|maven\.test\.skip(\.exec)?)(=true)?$/.test(each));
    const has = (goals: RegExp): boolean => options.words.some((goal) => goals.test(goal));
    const tests =
      !skips &&
      has(/^(test|package|integration-test|verify|install|deploy|surefire:test|failsafe:integration-test)$/);
    if (!tests && !has(/^(exec:(java|exec)|spring-boot:run|quarkus:dev)(@|$)/)) return undefined;
    const file = call.path(options.value("file") ?? ".");
    const root = isFile(file) ? posix.dirname(file) : file;
    const filters = defined.flatMap((each) => /^(?:it\.)?test=(.+)/s.exec(each)?.[1] ?? []);
    return modulesPicked(options, root).map((path) => ({
      ...(tests ? testsIn(path, filters) : { path, language: "jvm", globs: NO_TESTS }),
      ...(options.has("N", "non-recursive") && { boundary: "pom.xml" }),
    }));
  },
];

/** `-pl` takes folders, and artifact ids after a colon, which by custom are the folders' names. */
function modulesPicked(options: Options, root: string): string[] {
  const names = options
    .values("projects")
    .flatMap((list) => list.split(","))
    .filter((name) => !/^[!-]/.test(name));
  if (names.length === 0) return [root];
  return names.flatMap((name) =>
    name.includes(":")
      ? foldersWith("pom.xml", root).filter((folder) => folder.endsWith(`/${name.split(":").at(-1)}`))
      : posix.join(root, name, "."),
  );
}

const gradle: Runner = [
  `h|v|m|dry-run|idle ${valued("p|project-dir x|exclude-task tests args D P I|init-script g|gradle-user-home console max-workers warning-mode")}`,
  (options, start) => {
    const call = start.in(options.value("project-dir"));
    const skips = options.values("exclude-task").some((task) => /(^|:)(test|check)$/.test(task));
    const targets = options.words.flatMap((word): Target[] => {
      const folders = word.split(":");
      const task = folders.pop() ?? "";
      const base = (word.startsWith(":") && folderWith(GRADLE_FILES.slice(2), call.cwd)) || call.cwd;
      const path = posix.join(base, ...folders, ".");
      if (/^(run|bootRun)$/.test(task)) return [{ path, language: "jvm", globs: NO_TESTS }];
      const isTest =
        /^(test|check|build|(?!compile|clean|assemble|lint|ktlint|detekt|checkstyle|pmd|spotbugs)\w+Test)$/.test(
          task,
        );
      return isTest && !skips ? [testsIn(path, options.values("tests"))] : [];
    });
    return targets.length > 0 && options.words[0] !== "help" ? targets : undefined;
  },
];

export const JVM: Runners = {
  java: [
    `+ - h|?|dry-run|list-modules|idle ${valued("cp|class-path|classpath p|module-path add-modules add-opens add-exports source")}`,
    java,
  ],
  mvn: maven,
  mvnw: maven,
  mvnd: maven,
  gradle,
  gradlew: gradle,
};
