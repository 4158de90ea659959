import { posix } from "node:path";
import { foldersUpFrom, isWithin } from "@nerviz/basics";
import type { Disk } from "../disk.js";
import { ERROR_FORMATS, errorReader, printedFrom } from "../errors.js";
import { inPlace } from "../formatter.js";
import type { Suite, Toolchain } from "../types.js";

interface PyProject {
  readonly project: { readonly name?: string };
  readonly tool: {
    readonly black?: object;
    readonly ruff?: { readonly format?: object };
    readonly poetry?: { readonly name?: string };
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
const RUFF_CONFIGS = ["ruff.toml", ".ruff.toml"];
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$/;
const IS_WINDOWS = process.platform === "win32";
/** py_compile would leave a .pyc behind. A file that was moved or deleted has no syntax to be wrong. */
const CHECK_SYNTAX = `import sys
try: compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except FileNotFoundError: pass
except SyntaxError as e: sys.exit("%s:%s: %s: %s" % (sys.argv[1], e.lineno or 1, type(e).__name__, e.msg))`;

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
      argv: [interpreterIn(posix.dirname(file), disk), "-I", "-c", CHECK_SYNTAX, file],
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
      return [
        {
          name: isDjango ? "manage.py test" : "pytest",
          modules: [module],
          argv: [
            ...runnerIn(folder, disk),
            ...(isDjango ? ["manage.py", "test", "--noinput"] : ["-m", "pytest"]),
          ],
          cwd: disk.absolute(folder),
          env: { PYTHONDONTWRITEBYTECODE: "1" },
          emptyExitCode: 5,
        },
      ];
    }),
};

function projectOf(folder: string, disk: Disk): Partial<PyProject> {
  return disk.data<PyProject>(folder, "pyproject.toml");
}

/** From the project's virtual environment, else from the PATH. */
function programIn(name: string, folder: string, disk: Disk, onPath = name): string {
  const inside = IS_WINDOWS ? `Scripts/${name}.exe` : `bin/${name}`;
  const paths = foldersUpFrom(folder).flatMap((each) =>
    [".venv", "venv"].map((venv) => posix.join(each, venv, inside)),
  );
  const own = paths.find((path) => disk.has(".", path));
  return own ? disk.absolute(own) : onPath;
}

function interpreterIn(folder: string, disk: Disk): string {
  return programIn("python", folder, disk, IS_WINDOWS ? "python" : "python3");
}

function runnerIn(folder: string, disk: Disk): string[] {
  if (disk.nearest(folder, "uv.lock")) return ["uv", "run", "--no-sync", "python"];
  const interpreter = interpreterIn(folder, disk);
  const hasOwn = interpreter.startsWith(disk.absolute("."));
  return !hasOwn && disk.nearest(folder, "poetry.lock") ? ["poetry", "run", "python"] : [interpreter];
}
