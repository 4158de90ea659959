import { connect } from "node:net";
import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { runProgram } from "./run.js";

const node = (script, ...args) => [process.execPath, "-e", script, ...args];
const run = (argv, options = {}) => runProgram(argv, { root: tmpdir(), running: new Set(), ...options });

test("arguments stay text, and input, output and the exit code arrive", async () => {
  const script = "console.log(process.argv[1]); console.error(fs.readFileSync(0, 'utf8')); process.exit(3)";
  expect(await run(node(script, "$(a) & b"), { input: "é" })).toEqual({
    status: "failed",
    exitCode: 3,
    stdout: "$(a) & b\n",
    stderr: "é\n",
  });
});

test("a program that is not there is missing, not a crash", async () => {
  expect(await run(["no-such-program-here"])).toMatchObject({ status: "missing" });
});

test("a flood keeps its end", async () => {
  const { stdout } = await run(node("process.stdout.write('x'.repeat(40e6) + 'end')"));
  expect([stdout.length, stdout.slice(-3)]).toEqual([16 * 1024 * 1024, "end"]);
});

test("the time limit ends the program's children too", async () => {
  const server = "const s = net.createServer().listen(0, '127.0.0.1', () => console.log(s.address().port))";
  const parent = "child_process.spawn(process.execPath, ['-e', process.argv[1]], { stdio: 'inherit' })";
  const { status, stdout } = await run(node(parent, server), { timeoutSeconds: 5 });
  expect([status, stdout]).toEqual(["timeout", expect.stringMatching(/^\d+\n$/)]);
  const isListening = () =>
    new Promise((done) => {
      const socket = connect(Number(stdout), "127.0.0.1", () => done(Boolean(socket.destroy())));
      socket.on("error", () => done(false));
    });
  await expect.poll(isListening, { timeout: 10_000 }).toBe(false);
});
