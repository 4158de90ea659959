import { library } from "../../tsup.base.js";

export default library({
  entry: ["src/index.ts", "src/bin.ts", "src/refresh.ts", "src/vendored.ts"],
});
