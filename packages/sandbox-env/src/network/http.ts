/** An `import` of this module also loads Node's WebSocket client, which takes longer than all the rest of the proxy. */
export const http: typeof import("node:http") = process.getBuiltinModule("node:http");
