import { type Fields, fieldsOf } from "@nerviz/basics";
import { patch, type Spelled, type Spellings, spelled } from "../shared/calls.js";

const write = ({ path, file_text }: Fields): Spelled => ["Write", { file_path: path, content: file_text }];
const edit = ({ path, old_str, new_str }: Fields): Spelled => [
  "Edit",
  { file_path: path, old_string: old_str, new_string: new_str },
];
const read = ({ path }: Fields): Spelled => ["Read", { file_path: path }];
const agent = ({ agent_type, prompt }: Fields): Spelled => ["Agent", { subagent_type: agent_type, prompt }];

/** A hook gets Claude Code's names with Copilot's fields. The transcript has Copilot's names. */
const SPELLINGS: Spellings = {
  ...{ Write: write, Edit: edit, Read: read, Agent: agent },
  ...{ create: write, edit, view: read, task: agent },
  bash: (input) => ["Bash", input],
  powershell: (input) => ["PowerShell", input],
  skill: (input) => ["Skill", input],
};

/** A search of several paths is one of each. */
export function fromCopilot(tool: string, given: unknown): Spelled[] {
  if (typeof given === "string" && /^(Edit|apply_patch)$/.test(tool)) return [patch(given)];
  const input = fieldsOf(given);
  if (!/^(Grep|grep|rg)$/.test(tool)) return [spelled(tool, input, SPELLINGS, /^(.+)-([^-]+)$/)];
  const paths = [input.paths ?? input.path].flat();
  return (paths.length > 0 ? paths : ["."]).map((path) => ["Grep", { ...input, path }]);
}
