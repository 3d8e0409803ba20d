import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { built } from "./builds.ts";
import type { World } from "./make-world.ts";
import { until } from "./pi.ts";

export interface PiTerminal {
  /** Everything on the screen and above it. */
  readonly screen: () => string;
  /** Waits for a text, and gives the screen. */
  readonly see: (text: string | RegExp) => Promise<string>;
  readonly type: (text: string) => void;
  /** By tmux's names, such as `Enter`, `Escape` and `C-o`. */
  readonly press: (key: string) => void;
  readonly enter: (line: string) => Promise<void>;
  readonly title: () => string;
}

/** The real Pi's terminal UI with our built extension, in a tmux server of the test's own. */
export const startPiTerminal = async (world: World, columns: number, args: string[] = []): Promise<PiTerminal> => {
  const socket = join(world.root, `tmux-${Date.now()}`);
  const tmux = (...rest: string[]): string =>
    execFileSync("tmux", ["-u", "-S", socket, "-f", join(world.home, "tmux.conf"), ...rest], {
      cwd: world.repo,
      env: world.env,
      encoding: "utf8",
    });
  world.write({ "~/tmux.conf": "set -s extended-keys on\nset -s escape-time 0\nset -g remain-on-exit on\n" });
  tmux("new-session", "-d", "-x", String(columns), "-y", "120", "pi", "-e", built("pi"), ...args);
  onTestFinished(() => void tmux("kill-server"));
  const screen = (): string => tmux("capture-pane", "-p", "-S", "-").replace(/\n{4,}/g, "\n\n\n");
  const see: PiTerminal["see"] = (text) =>
    until(() => {
      const now = screen();
      return (typeof text === "string" ? now.includes(text) : text.test(now)) && now;
    }).catch(() => Promise.reject(new Error(`${text} never showed on:\n${screen()}`)));
  const type = (text: string): void => void tmux("send-keys", "-l", "--", text);
  const press = (key: string): void => void tmux("send-keys", key);
  await see("%/");
  return {
    screen,
    see,
    type,
    press,
    // Pasted, so that no list of completions opens and takes the Enter key.
    enter: async (line) => {
      type(`\x1b[200~${line}\x1b[201~`);
      press("Enter");
    },
    title: () => tmux("display-message", "-p", "#{pane_title}"),
  };
};
