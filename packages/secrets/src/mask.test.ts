import fc from "fast-check";
import { expect, test } from "vitest";
import { githubToken, noise, pem, SAMPLES } from "../test/samples.js";
import { findSecrets, maskSecrets } from "./index.js";

test.each(SAMPLES)("masks a %s, even on an allowed line", (_, text) => {
  const masked = maskSecrets(`${text} nerviz-allow-secret`);
  expect(masked).toContain("[masked]");
  expect(masked).not.toMatch(/[A-Za-z\d]{16}/);
});

test.each([
  'curl -H "Authorization: Bearer §" https://acme.io',
  '{"Authorization": "Basic §"}',
  "send it as bearer § please",
  "curl -H 'X-Api-Key: §' acme.io",
  "curl -u admin:§ acme.io",
  "mysql -u root -p§ app",
  "sshpass -p '§' ssh -p 22 host",
  "docker login -u ann -p § acme.io",
  "redis-cli -h db -a § ping",
  "redis://:§@localhost:6379",
  "https://§@github.com/acme/app",
  '{"user":"ann","password":"§","age":3}',
  '{\\"client_secret\\": \\"§\\", \\"age\\": 3}',
  "db:\r\n  password: §\r\n  port: 1",
  "DB_PASSWORD=§ npm start",
  "export STRIPE_KEY='§'",
  "https://acme.io/?access_token=§&page=2",
  "https://acme.io/?key=§&page=2",
  "Server=db;Pwd=§;Database=app",
  "login --password § --verbose",
  'login --api-key="§" --verbose',
  "const apiKey = '§';",
  "my password is § by the way",
])("masks the value in %j", (template) => {
  expect(maskSecrets(template.replace("§", `${noise(18)}7`))).toBe(template.replace("§", "[masked]"));
});

test.each([
  ['{"password": "two \\"quoted\\" words", "a": 1}', '{"password": "[masked]", "a": 1}'],
  ["passphrase: correct horse battery", "passphrase: [masked]"],
  ["postgres://app:a@b@db/app", "postgres://app:[masked]@db/app"],
  [`jwt eyJ${noise(20)}.eyJ${noise(30)}.${noise(43)} end`, "jwt [masked] end"],
  [pem.slice(0, 200), `${pem.split("\n")[0]}[masked]`],
])("masks the whole of awkward value %#", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  "the token count",
  "task-list and risk-assessment-for-2024-budget",
  "password reset page",
  "max_tokens=100",
  "mysql -u root -p app; docker run --name mysql -p 3306:3306 mysql",
  '{"input_tokens": 1200, "token_count": 3, "primary_key": "id"}',
  "the bearer of bad news has basic understanding",
  "SyntaxError: unexpected token: else",
  "if (token === other) login(password: string)",
  'TOKEN=$GITHUB_TOKEN PASSWORD="${PASSWORD}" PWD=/srv/app',
  "docker run -u 1000:1000 app && docker login --password-stdin",
  "ssh://git@github.com/acme/app http://localhost:3000/@vite/client",
])("leaves %j alone", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

const fragments = fc.constantFrom(
  ...[
    "password",
    "token",
    "--token ",
    "A_KEY=",
    "Bearer ",
    "Authorization: ",
    " -u a:",
    "https://",
    "[masked]",
  ],
  ...["=", ":", ": ", " ", "\n", '"', "'", "\\", "@", "&", ";", ",", "$", "word", "a1b2c3", githubToken],
);
const jumble = fc.array(fragments, { maxLength: 14, size: "max" }).map((parts) => parts.join(""));

test("masking twice changes nothing more, and leaves nothing to find", () => {
  fc.assert(
    fc.property(jumble, (text) => {
      const masked = maskSecrets(text);
      expect(maskSecrets(masked)).toBe(masked);
      expect(findSecrets(masked)).toEqual([]);
    }),
    { numRuns: 3000 },
  );
});
