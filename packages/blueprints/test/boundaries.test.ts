import check from "@nerviz/mode-check";
import { scenario } from "@nerviz/testing";
import { test } from "vitest";
import { builtInBlueprints, builtInStacks } from "../src/index.js";
import { workflowKit } from "../src/workflow.js";

const dotted = (folder) => folder.replaceAll("/", ".");
const java = (moduleOf) => ({
  id: "java",
  file: (folder) => `${moduleOf(folder)}src/main/java/com/acme/${folder}/Own.java`,
  test: (folder) => `${moduleOf(folder)}src/test/java/com/acme/${folder}/OwnTest.java`,
  imports: (to) => `import com.acme.${dotted(to)}.Other;\nclass Own {}\n`,
  framework: "import org.springframework.stereotype.Service;\nclass Own {}\n",
  basePackage: "com.acme",
});
const python = (root) => ({
  id: "python",
  file: (folder) => `${root}acme/${folder}/own.py`,
  test: (folder) => `${root}acme/${folder}/test_own.py`,
  imports: (to) => `from acme.${dotted(to)}.other import Other\n`,
  framework: "from fastapi import Request\n",
  basePackage: "acme",
  files: { "pyproject.toml": "", [`${root}acme/__init__.py`]: "" },
});
const LAYOUTS = {
  TypeScript: {
    id: "typescript",
    file: (folder) => `src/${folder}/own.ts`,
    test: (folder) => `src/${folder}/own.test.ts`,
    imports: (to, from) => `import "${"../".repeat(from.split("/").length)}${to}/other.js";\n`,
    framework: 'import "@nestjs/common";\n',
  },
  "Java in one module": java(() => ""),
  "Java in several modules": java((folder) => `${folder.replaceAll("/", "-")}/`),
  "Python in src": python("src/"),
  "Python in the root": python(""),
};

for (const blueprint of builtInBlueprints()) {
  for (const [title, layout] of Object.entries(LAYOUTS)) {
    const stack = builtInStacks().find(({ id }) => id === layout.id);
    const { modes } = workflowKit({ blueprint, stack, basePackage: layout.basePackage }).config({
      requireClass: true,
      kept: {},
    });
    const options = { check: { ...modes.check.options, commands: [] } };

    test(
      `${blueprint.id}, ${title}: each layer imports what it may, and nothing else`,
      scenario({ modes: [check], options, files: layout.files }, async (session) => {
        // With no effect, so that each import is new and its target is yet to be written.
        const expectWrite = (path, content, isLegal) => {
          const result = session.tool("Write", { file_path: `${session.root}/${path}`, content });
          return isLegal ? result.passes() : result.blocks("may not import");
        };
        await session.prompt("Go.");
        for (const from of blueprint.layers) {
          const own = from.folder.replace("{module}", "orders");
          await expectWrite(layout.file(own), layout.framework, !from.frameworkFree);
          await expectWrite(layout.test(own), layout.framework, true);
          for (const to of blueprint.layers) {
            const isListed = to === from || from.mayImport.includes(to.name);
            const importing = (module) => layout.imports(to.folder.replace("{module}", module), own);
            await expectWrite(layout.file(own), importing("orders"), isListed);
            if (own !== from.folder && to.folder.includes("{module}"))
              await expectWrite(layout.file(own), importing("billing"), isListed && to.public);
          }
        }
      }),
    );
  }
}
