import { listOf } from "@nerviz/basics/wording";
import { type Problem, relativeTo } from "../problem.js";
import type { ImageUse } from "../sources/testcontainers.js";
import type { Stack } from "../stack/stack.js";
import { parseImage, tagsAgree } from "./images.js";
import { severityFor } from "./services.js";

const MOST_SHOWN = 3;

export function imageDrift({ services, root }: Stack, allUses: readonly ImageUse[]): Problem[] {
  return services.flatMap((service): Problem[] => {
    const { repository, tag } = parseImage(service.image);
    const uses = allUses.filter((use) => use.repository === repository);
    if (service.isBuilt || !tag || uses.length === 0) return [];
    if (uses.some((use) => !use.tag || tagsAgree(use.tag, tag))) return [];
    const shown = uses.map((use) => `${repository}:${use.tag} (${relativeTo(root, use.file)}:${use.line})`);
    return [
      {
        rule: "image-tag",
        severity: severityFor(service),
        services: [service.name],
        place: service.placeOf("image"),
        message: `\`${service.name}\` runs ${repository}:${tag}, but the tests run ${listOf(shown, MOST_SHOWN)}.`,
        fix: "Use one version in both, so that the tests try what the stack runs.",
        involves: [...service.files, ...uses.map(({ file }) => file)],
      },
    ];
  });
}
