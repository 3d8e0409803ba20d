const pi = {
  name: "pi-text",
  command: ["pi", "--print", "--offline", "--no-approve"],
  loginEnv: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"],
  plan: (run) => ({
    args: ["--agent-dir", run.sessionDir, ...(run.model ? ["--model", run.model] : [])],
    async *talk(channel) {
      channel.send(run.prompt);
      channel.end();
      for await (const text of channel.text) yield { type: "delta", text };
      // A non-zero exit fails the run, with the CLI's standard error.
      await channel.exit();
      yield { type: "finished" };
    },
  }),
};

export default { apiVersion: 1, name: "plain-text", adapters: [pi] };
