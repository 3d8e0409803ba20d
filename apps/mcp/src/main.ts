import { ownProcess } from "@pi-cli-subagent/runtime/apps";
import { serve } from "./serve.ts";

const own = ownProcess();
await serve(own, {});
await own.exit(0);
