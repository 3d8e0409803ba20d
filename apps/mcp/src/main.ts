import { runMain } from "@pi-cli-subagent/runtime/apps";
import { serve } from "./serve.ts";

runMain((own) => serve(own, {}));
