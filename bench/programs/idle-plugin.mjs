// Two agents that do nothing. One has a key for the proxy to hold, and the other keeps the network.
const open = {
  name: "open",
  command: ["true"],
  plan: () => ({
    async *talk({ exit }) {
      await exit();
      yield { type: "finished", text: "Done." };
    },
  }),
};
const key = { variable: "IDLE_KEY", baseUrl: "https://idle.invalid", baseUrlVariable: "IDLE_URL", paths: ["/chat"] };

export default { apiVersion: 1, name: "idle", adapters: [open, { ...open, name: "closed", apiKeys: [key] }] };
