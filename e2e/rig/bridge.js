// Usage: node bridge.js <socket> <client> [arguments]
// Runs inside the network namespace, and leads the client's API calls from loopback to the test's Unix socket.
// Plain JavaScript, because Node runs it as it is.
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [socket = "", client = "", ...args] = process.argv.slice(2);

// The client may drop a connection at any time, which is no failure.
const server = createServer((caller) => pipeline(caller, connect(socket), caller, () => {}));

// The namespace is its own, so any port is free.
server.listen(Number(process.env.API_PORT ?? 0), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const env = { ...process.env, ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}` };
  spawn(client, args, { env, stdio: "inherit" }).on("exit", (code, signal) => {
    if (signal) console.error(`The client was ended by ${signal}.`);
    process.exit(code ?? 1);
  });
});
