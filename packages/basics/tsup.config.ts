import { library } from "../../tsup.base.js";

export default library({
  entry: ["index", "manifest", "problems", "records", "wording"].map((name) => `src/${name}.ts`),
});
