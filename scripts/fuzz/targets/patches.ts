import { filesInPatch } from "../../../packages/hosts/src/shared/patch.js";
import type { Target } from "../target.js";

const FILE = "function a() {\n  return 1;\n}\n\n".repeat(200);

export const target: Target = {
  seeds: [
    "*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n@@ function a() {\n-  return 1;\n+  return 2;\n }\n*** End of File\n*** End Patch\n",
    "*** Begin Patch\n*** Add File: c.ts\n+one\n+two\n*** Delete File: d.ts\n*** Update File: a.ts\n@@\n \n+// more\n*** End Patch",
  ],
  tokens: [
    "\n@@",
    "\n+",
    "\n-",
    "\n ",
    "\n*** Update File: ",
    "\n*** Move to: ",
    "\n*** End of File",
    "\r\n",
    "}\n",
  ],
  run: (loop) => loop((patch) => filesInPatch(patch).map(({ contentAfter }) => contentAfter(() => FILE))),
};
