import { expect, test } from "vitest";
import { shownLines } from "./index.js";
import { isSecretName } from "./names.js";

test("a key whose first line is cut away is still masked", () => {
  const body = Array.from({ length: 9 }, (_, row) => `MIIEvQIBADANBgkqhkiG9w0BAQEFAASC${row}`);
  const key = ["BEGIN", "END"].map((word) => `-----${word} PRIVATE KEY-----`).join(`\n${body.join("\n")}\n`);
  const output = `\u001b[31mstart\u001b[0m\r\n\n${key}\nfailed`;
  expect(shownLines(output, "first", 1)).toEqual(["start"]);
  expect(shownLines(output, "last", 4).join("\n")).toMatch(/^(?!.*MIIE).*failed$/s);
});

test("a variable that ends in PWD holds a password, but the shell's own do not", () => {
  expect(["MYSQL_PWD", "dbPwd", "PWD", "OLDPWD"].filter(isSecretName)).toEqual(["MYSQL_PWD", "dbPwd"]);
});
