// The real programs of the hosts beside Claude Code, each headless against a scripted model.
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { type Files, writeFiles } from "../../packages/testing/src/files.js";
import { type Api, CHAT_COMPLETIONS, GENERATE_CONTENT, RESPONSES, type Step } from "./agent-apis.js";
import { type Sandbox, spawnIsolated } from "./isolation.js";

const API_PORT = "8700";
const URL_OF_API = `http://127.0.0.1:${API_PORT}`;

export interface Agent {
  readonly program: string;
  readonly api: Api;
  args(prompt: string): string[];
  readonly env: Readonly<Record<string, string>>;
  /** The person's own settings, which lead to the scripted model and trust the project. */
  home(root: string): Files;
}

const installed = (path: string): string =>
  fileURLToPath(new URL(`../agents/node_modules/${path}`, import.meta.url));

export const codex = (model: string): Agent => ({
  program: installed(".bin/codex"),
  api: RESPONSES,
  args: (prompt) => ["exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write", prompt],
  env: { MOCK_KEY: "dummy" },
  home: (root) => ({
    ".codex/config.toml": `model = "${model}"
model_provider = "mock"
model_providers.mock = { name = "mock", base_url = "${URL_OF_API}/v1", env_key = "MOCK_KEY" }
projects.${JSON.stringify(root)}.trust_level = "trusted"`,
  }),
});

export const copilot = (model: string): Agent => ({
  program: installed(".bin/copilot"),
  api: CHAT_COMPLETIONS,
  args: (prompt) => ["--trust-folder", "--allow-all-tools", "-p", prompt],
  env: {
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_BASE_URL: `${URL_OF_API}/v1`,
    COPILOT_PROVIDER_API_KEY: "dummy",
    COPILOT_MODEL: model,
  },
  home: () => ({}),
});

export const gemini = (model: string): Agent => ({
  program: installed(".bin/gemini"),
  api: GENERATE_CONTENT,
  args: (prompt) => ["--model", model, "--approval-mode", "yolo", "--prompt", prompt],
  env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: URL_OF_API, GEMINI_CLI_NO_RELAUNCH: "true" },
  home: (root) => ({
    ".gemini/trustedFolders.json": { [root]: "TRUST_FOLDER" },
    ".gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    },
  }),
});

export const opencode = (model: string): Agent => ({
  program: installed(`opencode-linux-${process.arch}/bin/opencode`),
  api: CHAT_COMPLETIONS,
  args: (prompt) => ["run", prompt],
  // Its start waits for an install of packages, which this makes fail at once.
  env: {
    npm_config_offline: "true",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  },
  home: () => ({
    ".config/opencode/opencode.json": {
      provider: {
        mock: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${URL_OF_API}/v1`, apiKey: "dummy" },
          models: { [model]: {} },
        },
      },
      enabled_providers: ["mock"],
      model: `mock/${model}`,
      share: "disabled",
    },
  }),
});

/** Gives the model's last request, which holds all that it was told. Throws unless the script is played to its end. */
export async function play(
  agent: Agent,
  sandbox: Sandbox,
  prompt: string,
  script: readonly Step[],
  stop: AbortSignal,
): Promise<string> {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request).catch(() => ({}))) as object;
    const isTurn = agent.api.isTurn(request.url ?? "", body);
    const step = isTurn ? script[requests.push(JSON.stringify(body)) - 1] : undefined;
    const events = agent.api.events(step ?? "Nothing more.", `reply_${requests.length}`);
    response
      .setHeader("content-type", "text/event-stream")
      .end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(sandbox.socket), "listening");
  try {
    writeFiles(sandbox.home, agent.home(sandbox.root));
    const child = spawnIsolated(sandbox, [agent.program, ...agent.args(prompt)], stop, {
      ...agent.env,
      API_PORT,
    });
    child.stdin.end();
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    if (requests.length === script.length) return requests.at(-1) ?? "";
    throw new Error(
      `The agent asked for ${requests.length} of ${script.length} steps.\n${stdout}\n${stderr}`,
    );
  } finally {
    server.close().closeAllConnections();
  }
}
