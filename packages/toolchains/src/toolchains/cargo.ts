import { join, posix } from "node:path";
import { foldersUpFrom, groupBy, isWithin } from "@nerviz/basics";
import { cacheFor, mirror } from "../cache.js";
import type { Disk } from "../disk.js";
import { ERROR_FORMATS, errorReader } from "../errors.js";
import { libtest } from "../reports/libtest.js";
import type { Toolchain } from "../types.js";

type Dependencies = Readonly<Record<string, { readonly path?: string; readonly workspace?: boolean }>>;
type Tables = Partial<Record<"dependencies" | "dev-dependencies" | "build-dependencies", Dependencies>>;

interface Manifest extends Tables {
  readonly package: { readonly name?: string; readonly edition?: string | { readonly workspace: true } };
  readonly workspace: {
    readonly package?: { readonly edition?: string };
    readonly dependencies?: Dependencies;
    readonly exclude?: readonly string[];
  };
  readonly target: Readonly<Record<string, Tables>>;
}

export const cargo: Toolchain = {
  name: "cargo",
  language: "rust",
  manifests: ["Cargo.toml"],
  claims: /^Cargo\.lock$/,
  nameOf: (folder, disk) => manifestOf(folder, disk).package?.name,

  dependsOn({ folder }, other, disk) {
    const manifest = manifestOf(folder, disk);
    const top = workspaceOf(folder, disk);
    const leadsThere = (from: string, path: unknown): boolean =>
      typeof path === "string" && disk.absolute(from, path) === disk.absolute(other.folder);
    return [manifest, ...Object.values(manifest.target ?? {})]
      .flatMap((tables) => [tables.dependencies, tables["dev-dependencies"], tables["build-dependencies"]])
      .flatMap((table) => Object.entries(table ?? {}))
      .some(([name, { path, workspace }]) =>
        workspace
          ? leadsThere(top, manifestOf(top, disk).workspace?.dependencies?.[name]?.path)
          : leadsThere(folder, path),
      );
  },

  compilerOf(_, module, disk) {
    if (!module) return undefined;
    const top = workspaceOf(module.folder, disk);
    return {
      name: "Cargo",
      id: `cargo ${module.folder}`,
      prepare(cacheFolder) {
        const cache = cacheFor(`cargo ${top}`, cacheFolder, disk);
        // Cargo writes its lock file whenever that is missing or out of date.
        const { cwd, placeOf } = mirror(top, [top], join(cache, "mirror"), disk);
        return {
          argv: [
            ...["cargo", "check", "--quiet", "--all-targets", "--message-format=short"],
            ...["--manifest-path", disk.argument(posix.join(module.folder, "Cargo.toml"), top)],
            ...["--target-dir", join(cache, "target")],
          ],
          cwd,
          env: { CARGO_NET_RETRY: "0" },
          errorsIn: errorReader([ERROR_FORMATS.rustc], placeOf),
        };
      },
    };
  },

  formatterIn(folder, file, disk) {
    if (!/\.rs$/i.test(file) || !disk.has(folder, "Cargo.toml")) return undefined;
    const own = manifestOf(folder, disk).package?.edition;
    const edition =
      typeof own === "object" ? manifestOf(workspaceOf(folder, disk), disk).workspace?.package?.edition : own;
    return {
      name: "rustfmt",
      id: `rustfmt ${folder}`,
      folder,
      // Given a path, rustfmt also rewrites every module that the file declares.
      commandsFor: (files) =>
        files.map((each) => ({
          argv: ["rustfmt", ...(edition ? ["--edition", edition] : [])],
          cwd: disk.absolute(posix.dirname(each)),
          files: [each],
          isFilter: true,
        })),
    };
  },

  suitesFor(targets, disk) {
    const isWhole = (top: string): boolean =>
      "workspace" in manifestOf(top, disk) && !manifestOf(top, disk).package;
    const covering = (folder: string): string => {
      const top = workspaceOf(folder, disk);
      return isWhole(top) && targets.some(({ module }) => module.folder === top) ? top : folder;
    };
    return [
      ...groupBy(
        targets.map(({ module }) => module),
        ({ folder }) => covering(folder),
      ),
    ].map(([folder, modules]) => ({
      name: "cargo test",
      reporter: libtest,
      modules,
      argv: ["cargo", "test", "--no-fail-fast", ...(isWhole(folder) ? ["--workspace"] : [])],
      cwd: disk.absolute(folder),
    }));
  },
};

function manifestOf(folder: string, disk: Disk): Partial<Manifest> {
  return disk.data<Manifest>(folder, "Cargo.toml");
}

/** A crate that its workspace excludes stands alone. */
export function workspaceOf(folder: string, disk: Disk): string {
  const top = foldersUpFrom(folder).find((each) => manifestOf(each, disk).workspace) ?? folder;
  const excluded = [manifestOf(top, disk).workspace?.exclude ?? []].flat();
  return excluded.some((path) => isWithin(posix.join(top, `${path}`, "."), folder)) ? folder : top;
}
