import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { post } from "./collector.js";

async function postTo(...answers) {
  const server = createServer((_, response) => {
    const [status, body, headers] = answers.shift();
    response.writeHead(status, { connection: "close", ...headers }).end(body);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  await post(`http://127.0.0.1:${server.address().port}/v1/traces`, "{}");
  return answers;
}

test.each([
  [200, '{"partialSuccess":{"rejectedSpans":"2","errorMessage":"too old"}}', "dropped 2 spans (too old)"],
  [200, "<!doctype html>Sign in", "a web page answered"],
  [400, '{"message":"bad span id"}', "400 bad span id"],
])("an answer of %i with %s is a failure", async (status, body, reason) => {
  await expect(postTo([status, body])).rejects.toThrow(reason);
});

test("a collector that asks for a pause is tried again", async () => {
  expect(await postTo([429, "", { "retry-after": "0" }], [200, '{"partialSuccess":{}}'])).toEqual([]);
});
