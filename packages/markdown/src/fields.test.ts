import { expect, test } from "vitest";
import { fieldsIn } from "./fields.js";

test.each([
  '---\n"status": approved\n---\n',
  "---\nstatus:\n  approved\n---\n",
  "---\n{ status: approved }\n---",
  "\r\n<!-- a note -->\r\n---\r\nstatus: 'approved' # soon\r\n...\r\n",
  "---\ntitle: Use when: asked\nowner: @ana\nstatus: approved\n---\n",
])("the status of %j is read", (text) => {
  expect(fieldsIn(text).status).toBe("approved");
});

test.each(["status: approved", "# A\n---\nstatus: approved\n---\n", "---\nmeta:\n  status: approved\n---\n"])(
  "%j has no status",
  (text) => {
    expect(fieldsIn(text).status).toBeUndefined();
  },
);
