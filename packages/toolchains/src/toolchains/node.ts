import { foldersUpFrom } from "@nerviz/basics";
import type { Toolchain } from "../types.js";
import { formatterIn } from "./node/formatters.js";
import { isMemberOf, manifestOf } from "./node/packages.js";
import { suitesFor } from "./node/tests.js";
import { tscFor } from "./node/tsc.js";

export const node: Toolchain = {
  name: "node",
  language: "javascript",
  manifests: ["package.json"],
  claims: /\.(s?css|less|snap)$|^(package-lock\.json|pnpm-.*\.yaml|yarn\.lock|bun\.lockb?|tsconfig.*\.json)$/,
  nameOf: (folder, disk) => manifestOf(folder, disk).name,

  dependsOn({ folder }, other, disk) {
    const { dependencies, devDependencies, peerDependencies, optionalDependencies } = manifestOf(
      folder,
      disk,
    );
    const range = { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies }[
      other.name
    ];
    if (typeof range !== "string") return false;
    const isShared = (top: string): boolean =>
      [folder, other.folder].every((each) => isMemberOf(top, each, disk));
    return /^(workspace|file|link|portal):/.test(range) || foldersUpFrom(folder).some(isShared);
  },

  compilerOf: (file, _, disk) => tscFor(file, disk),
  formatterIn,
  suitesFor,
};
