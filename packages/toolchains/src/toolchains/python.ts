import { delimiter, dirname, posix } from "node:path";
import { foldersUpFrom, isWithin } from "@nerviz/basics";
import type { Disk } from "../disk.js";
import { ERROR_FORMATS, errorReader, printedFrom } from "../errors.js";
import { inPlace } from "../formatter.js";
import { isInstalled } from "../installed.js";
import { casesInJunit } from "../reports/junit.js";
import { unittestLines } from "../reports/unittest.js";
import type { Reporter, Suite, Toolchain } from "../types.js";

interface PyProject {
  readonly project: { readonly name?: string; readonly "requires-python"?: string };
  readonly tool: {
    readonly black?: object;
    readonly ruff?: { readonly format?: object };
    readonly poetry?: { readonly name?: string; readonly dependencies?: { readonly python?: string } };
    readonly uv?: { readonly workspace?: object };
  };
}

const MANIFESTS = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "pytest.ini",
  "tox.ini",
  "requirements.txt",
  "Pipfile",
];
export const RUFF_CONFIGS = ["ruff.toml", ".ruff.toml"];
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$/;
const IS_WINDOWS = process.platform === "win32";
/** py_compile would leave a .pyc behind. A file that was moved or deleted has no syntax to be wrong. */
const CHECK_SYNTAX = `import sys
try: compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except FileNotFoundError: pass
except SyntaxError as e:
  if sys.version_info[:2] < tuple(map(int, sys.argv[2].split("."))):
    print("The project needs Python %s, and %s is %d.%d." % (sys.argv[2], sys.executable, *sys.version_info[:2]))
    sys.exit(127)
  sys.exit("%s:%s: %s: %s" % (sys.argv[1], e.lineno or 1, type(e).__name__, e.msg))`;

const PYTEST: Reporter = {
  // An old failure must not keep the other tests from running.
  argsFor: (file) => [`--junitxml=${file}`, "--continue-on-collection-errors", "--maxfail=0"],
  read: ({ report }) => casesInJunit(report),
};

export const python: Toolchain = {
  name: "python",
  language: "python",
  manifests: MANIFESTS,
  claims: /^(uv|poetry|Pipfile)\.lock$/,
  nameOf: (folder, disk) =>
    projectOf(folder, disk).project?.name ?? projectOf(folder, disk).tool?.poetry?.name,

  dependsOn({ folder }, other, disk) {
    const text = disk.text(folder, "pyproject.toml");
    const paths = [...text.matchAll(/\bpath\s*=\s*["']([^"']+)/g)].map(([, path = ""]) =>
      disk.absolute(folder, path),
    );
    const plain = (name = ""): string => name.toLowerCase().replace(/[-_.]+/g, "-");
    const isRequired = [...text.matchAll(/["']([\w.-]+)/g)].some(
      ([, name]) => plain(name) === plain(other.name),
    );
    const top = foldersUpFrom(folder).find((each) => projectOf(each, disk).tool?.uv?.workspace);
    return (
      paths.includes(disk.absolute(other.folder)) ||
      (isRequired && top !== undefined && isWithin(top, other.folder))
    );
  },

  compilerOf: (file, _, disk) => ({
    name: "Python",
    id: `python ${file}`,
    prepare: () => ({
      argv: [
        interpreterIn(posix.dirname(file), disk, versionFor(posix.dirname(file), disk)),
        "-I",
        "-c",
        CHECK_SYNTAX,
        file,
        versionFor(posix.dirname(file), disk) ?? "3",
      ],
      cwd: disk.root,
      errorsIn: errorReader([ERROR_FORMATS.python], printedFrom(".", disk)),
    }),
  }),

  formatterIn(folder, file, disk) {
    if (!/\.pyi?$/i.test(file)) return undefined;
    const {
      black,
      ruff = RUFF_CONFIGS.filter((name) => disk.has(folder, name)).map((name) =>
        disk.data<{ format: object }>(folder, name),
      )[0],
    } = projectOf(folder, disk).tool ?? {};
    // Many projects lint with ruff and format with black.
    const usesBlack = black ?? disk.text(folder, ".pre-commit-config.yaml").includes("psf/black");
    if (usesBlack && !ruff?.format)
      return inPlace("black", [programIn("black", folder, disk), "--quiet"], folder, disk);
    return (
      ruff &&
      inPlace(
        "ruff",
        [programIn("ruff", folder, disk), "format", "--force-exclude", "--no-cache"],
        folder,
        disk,
      )
    );
  },

  suitesFor: (targets, disk, allFiles) =>
    targets.flatMap(({ module }): Suite[] => {
      const { folder } = module;
      if (!allFiles.some((file) => TEST_FILE.test(file) && isWithin(folder, file))) return [];
      const mentionsPytest =
        disk.has(folder, "pytest.ini", "conftest.py") ||
        MANIFESTS.some((name) => disk.text(folder, name).includes("pytest"));
      const isDjango = disk.has(folder, "manage.py") && !mentionsPytest;
      const suite = (name: string, args: string, reporter: Reporter): Suite => ({
        name,
        reporter,
        modules: [module],
        argv: [...runnerIn(folder, disk), ...args.split(" ")],
        cwd: disk.absolute(folder),
        env: { PYTHONDONTWRITEBYTECODE: "1", ...activated(folder, disk) },
      });
      if (isDjango) return [suite("manage.py test", "manage.py test --noinput -v 2", unittestLines)];
      // pytest passes over a tests.py.
      return [
        {
          ...suite("pytest", "-m pytest", PYTEST),
          fallback: suite("unittest", "-m unittest -v", unittestLines),
        },
      ];
    }),
};

function projectOf(folder: string, disk: Disk): Partial<PyProject> {
  return disk.data<PyProject>(folder, "pyproject.toml");
}

/** From the project's virtual environment, else from the PATH. */
export function programIn(name: string, folder: string, disk: Disk, onPath = name): string {
  const inside = IS_WINDOWS ? `Scripts/${name}.exe` : `bin/${name}`;
  const paths = foldersUpFrom(folder).flatMap((each) =>
    [".venv", "venv"].map((venv) => posix.join(each, venv, inside)),
  );
  const own = paths.find((path) => disk.has(".", path));
  return own ? disk.absolute(own) : onPath;
}

/** Tests may start the project's own console scripts, which lie beside its interpreter. */
function activated(folder: string, disk: Disk): Record<string, string> {
  const own = programIn("python", folder, disk, "");
  return own ? { PATH: `${dirname(own)}${delimiter}${process.env.PATH}` } : {};
}

function interpreterIn(folder: string, disk: Disk, version = "3"): string {
  const onPath =
    !process.env.VIRTUAL_ENV && isInstalled({ argv: [`python${version}`], cwd: disk.root })
      ? `python${version}`
      : "python3";
  return programIn("python", folder, disk, IS_WINDOWS ? "python" : onPath);
}

/** The oldest Python that the project runs on, such as `3.12`. */
function versionFor(folder: string, disk: Disk): string | undefined {
  const statedIn = (each: string): string => {
    const { project, tool } = projectOf(each, disk);
    return `${disk.text(each, ".python-version")} ${project?.["requires-python"] ?? tool?.poetry?.dependencies?.python}`;
  };
  return foldersUpFrom(folder)
    .map((each) => /(?<![<!]=? *)\b3\.\d+/.exec(statedIn(each))?.[0])
    .find(Boolean);
}

function runnerIn(folder: string, disk: Disk): string[] {
  const top = disk.nearest(folder, "uv.lock");
  // With no environment yet, as in a new worktree, uv would make an empty one. So the missing one is named.
  if (top && !disk.has(top, ".venv") && !process.env.UV_PROJECT_ENVIRONMENT)
    return [disk.absolute(top, IS_WINDOWS ? ".venv/Scripts/python.exe" : ".venv/bin/python")];
  if (top) return ["uv", "run", "--no-sync", "python"];
  const interpreter = interpreterIn(folder, disk);
  const hasOwn = interpreter.startsWith(disk.absolute("."));
  return !hasOwn && disk.nearest(folder, "poetry.lock") ? ["poetry", "run", "python"] : [interpreter];
}
