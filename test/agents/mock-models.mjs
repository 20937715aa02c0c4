// How each client is started, and how its model's API is spoken.
const KEY = "dummy-key-for-local-mock";
const PROMPT = "Run the scripted steps.";
const sse = (events) =>
  events.map((e) => `${e.type ? `event: ${e.type}\n` : ""}data: ${JSON.stringify(e)}\n\n`).join("");

/** OpenAI's chat completions, which Copilot CLI and OpenCode both speak to a provider of the person's own. */
const CHAT_COMPLETIONS = {
  isTurn: (url, body) => url.endsWith("/chat/completions") && body.tools?.length > 0,
  reply: (calls, say, body, n) => {
    const tool_calls = calls.map((c, index) => ({
      index,
      id: c.id,
      ...(typeof c.input === "string"
        ? { type: "custom", custom: { name: c.tool, input: c.input } }
        : { type: "function", function: { name: c.tool, arguments: JSON.stringify(c.input) } }),
    }));
    const message = { role: "assistant", ...(calls.length ? { tool_calls } : { content: say }) };
    const finish_reason = calls.length ? "tool_calls" : "stop";
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const head = { id: `chat_${n}`, created: 1, model: body.model };
    if (!body.stream)
      return JSON.stringify({ ...head, choices: [{ index: 0, message, finish_reason }], usage });
    return `${sse([
      { ...head, choices: [{ index: 0, delta: message }] },
      { ...head, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    ])}data: [DONE]\n\n`;
  },
  results: (body) =>
    (body.messages ?? []).filter((m) => m.role === "tool").map((m) => [m.tool_call_id, m.content]),
};

const launchOpencode =
  (binary, flags) =>
  ({ modules, url, model = "scripted" }) => ({
    argv: [`${modules}/${binary}-linux-${process.arch}/bin/opencode`, "run", ...flags, PROMPT],
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_SHARE: "1",
      // It installs its plugin types into each settings folder.
      npm_config_offline: "true",
    },
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        model: `mock/${model}`,
        enabled_providers: ["mock"],
        autoupdate: false,
        share: "disabled",
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { [model]: {} },
          },
        },
      }),
    },
  });

// Per client: launch = how to start it; isTurn = is this request the agent loop (not a side query);
// reply = one model turn on the wire; results = [call id, output] pairs the client sent back.
export const CLIENTS = {
  claude: {
    launch: ({ modules, url, model }) => ({
      argv: [
        `${modules}/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
        "-p",
        PROMPT,
        "--permission-mode",
        "acceptEdits",
        "--allowedTools",
        "Bash",
        ...(model ? ["--model", model] : []),
      ],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: KEY,
        DISABLE_TELEMETRY: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_ERROR_REPORTING: "1",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      },
      files: {},
    }),
    isTurn: (url, body) => !url.includes("count_tokens") && body.tools?.length > 0,
    reply: (calls, say, body, n) =>
      sse([
        {
          type: "message_start",
          message: {
            id: `msg_${n}`,
            type: "message",
            role: "assistant",
            model: body.model,
            content: [],
            usage: { input_tokens: 1, output_tokens: 1 },
          },
        },
        ...(calls.length ? calls : [null]).flatMap((c, index) => [
          {
            type: "content_block_start",
            index,
            content_block: c
              ? { type: "tool_use", id: c.id, name: c.tool, input: {} }
              : { type: "text", text: "" },
          },
          {
            type: "content_block_delta",
            index,
            delta: c
              ? { type: "input_json_delta", partial_json: JSON.stringify(c.input) }
              : { type: "text_delta", text: say },
          },
          { type: "content_block_stop", index },
        ]),
        {
          type: "message_delta",
          delta: { stop_reason: calls.length ? "tool_use" : "end_turn" },
          usage: { output_tokens: 1 },
        },
        { type: "message_stop" },
      ]),
    results: (body) =>
      (body.messages ?? [])
        .flatMap((m) => m.content)
        .filter((b) => b.type === "tool_result")
        .map((b) => [b.tool_use_id, b.content]),
  },
  codex: {
    launch: ({ modules, url, model, project, trust }) => ({
      argv: [
        process.execPath,
        `${modules}/@openai/codex/bin/codex.js`,
        "exec",
        "--skip-git-repo-check",
        ...(trust ? ["--dangerously-bypass-hook-trust"] : []),
        ...(model ? ["--model", model] : []),
        PROMPT,
      ],
      env: { MOCK_API_KEY: KEY },
      files: {
        ".codex/config.toml": [
          'model_provider = "mock"',
          'sandbox_mode = "danger-full-access"',
          "check_for_update_on_startup = false",
          "[analytics]",
          "enabled = false",
          "[feedback]",
          "enabled = false",
          "[features]",
          "plugins = false",
          "apps = false",
          "[model_providers.mock]",
          'name = "mock"',
          `base_url = "${url}/v1"`,
          'env_key = "MOCK_API_KEY"',
          'wire_api = "responses"',
          ...(trust ? [`[projects.${JSON.stringify(project)}]`, 'trust_level = "trusted"'] : []),
          "",
        ].join("\n"),
      },
    }),
    isTurn: (url) => url.endsWith("/responses"),
    reply: (calls, say, body, n) =>
      sse([
        { type: "response.created", response: { id: `resp_${n}` } },
        ...(calls.length
          ? calls.map((c) => ({
              call_id: c.id,
              name: c.tool,
              namespace: c.namespace,
              ...(typeof c.input === "string"
                ? { type: "custom_tool_call", input: c.input }
                : { type: "function_call", arguments: JSON.stringify(c.input) }),
            }))
          : [
              {
                type: "message",
                id: `msg_${n}`,
                role: "assistant",
                content: [{ type: "output_text", text: say }],
              },
            ]
        ).map((item) => ({ type: "response.output_item.done", item })),
        {
          type: "response.completed",
          response: { id: `resp_${n}`, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
        },
      ]),
    results: (body) =>
      (body.input ?? []).filter((i) => i.type?.endsWith("_call_output")).map((i) => [i.call_id, i.output]),
  },
  gemini: {
    launch: ({ modules, url, model, project, trust }) => ({
      argv: [
        process.execPath,
        `${modules}/@google/gemini-cli/bundle/gemini.js`,
        "-p",
        PROMPT,
        "--approval-mode",
        "yolo",
        "-m",
        model ?? "gemini-2.5-pro",
      ],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_NO_RELAUNCH: "true" },
      files: {
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          telemetry: { enabled: false },
          privacy: { usageStatisticsEnabled: false },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          model: { disableLoopDetection: true },
        }),
        ".gemini/trustedFolders.json": JSON.stringify(trust ? { [project]: "TRUST_FOLDER" } : {}),
      },
    }),
    isTurn: (url, body) => url.includes("streamGenerateContent") && body.tools?.length > 0,
    reply: (calls, say, body, n, url) => {
      const parts = calls.length
        ? calls.map((c) => ({ functionCall: { id: c.id, name: c.tool, args: c.input } }))
        : [{ text: say }];
      const answer = {
        candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 1, totalTokenCount: 2 },
        totalTokens: 1,
      };
      return url.includes("stream") ? sse([answer]) : JSON.stringify(answer);
    },
    results: (body) =>
      (body.contents ?? [])
        .flatMap((c) => c.parts)
        .map((p) => p.functionResponse)
        .filter(Boolean)
        .map((r) => [r.id, r.response]),
  },
  copilot: {
    ...CHAT_COMPLETIONS,
    launch: ({ modules, url, model, project, trust }) => ({
      argv: [
        `${modules}/@github/copilot-linux-${process.arch}/copilot`,
        "-p",
        PROMPT,
        "--allow-all-tools",
        "--no-auto-update",
        "--disable-builtin-mcps",
      ],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_TYPE: "openai",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: KEY,
        COPILOT_MODEL: model ?? "scripted",
      },
      files: { ".copilot/config.json": JSON.stringify({ trustedFolders: trust ? [project] : [] }) },
    }),
  },
  opencode: { ...CHAT_COMPLETIONS, launch: launchOpencode("opencode", []) },
  opencode2: { ...CHAT_COMPLETIONS, launch: launchOpencode("@opencode/cli", ["--standalone"]) },
};
