/** A host tries to reach its maker's services, so it is started only where it can reach nothing. */
import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";

export const SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin";

/** With its own process ids too, so that nothing a host starts outlives the run. */
const NAMESPACES = ["--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"];
const HOST_TIMEOUT_MS = 120_000;

const refusal = (reason: string): Error =>
  new Error(
    `No host was started, since it could not be cut off from the network: ${reason}\n` +
      "This needs Linux with `unshare` and `ip`, and the right to make a user namespace.",
  );

function outputOf(program: string, args: readonly string[]): string {
  const run = spawnSync(program, args, { env: { PATH: SYSTEM_PATH }, encoding: "utf8" });
  if (run.status !== 0) throw refusal(run.error?.message ?? run.stderr.trim());
  return run.stdout;
}

function requireOnlyLoopback(listing: string): void {
  const names = (JSON.parse(listing) as { ifname: string }[]).map((link) => link.ifname);
  if (names.join() !== "lo") throw refusal(`the interfaces are ${names.join(", ")}, not only lo.`);
}

export function requireNamespaces(): void {
  requireOnlyLoopback(outputOf("unshare", [...NAMESPACES, "ip", "-json", "link"]));
}

/** Runs a script in new namespaces with an empty environment, and gives its exit status. */
export function runIsolated(script: string, args: readonly string[]): number {
  const node = [process.execPath, "--import", import.meta.resolve("tsx"), script, ...args];
  const command = [...NAMESPACES, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...node];
  const run = spawnSync("unshare", command, { env: { PATH: SYSTEM_PATH }, stdio: "inherit" });
  return run.status ?? 2;
}

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly input: string;
  readonly env: Readonly<Record<string, string>>;
}

export interface Scratch {
  readonly home: string;
  readonly project: string;
  /** The address of the stand-in. */
  readonly url: string;
}

/** The only place that starts a host. It checks the network each time, and passes on no variable of ours. */
export async function startHost(launch: Launch, { home, project, url }: Scratch): Promise<void> {
  requireOnlyLoopback(outputOf("ip", ["-json", "link"]));
  // An address that has no setting of its own goes to the stand-in as a proxy, which refuses it.
  const proxies = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: "127.0.0.1" };
  const running = promisify(execFile)(launch.program, launch.args, {
    cwd: project,
    env: { PATH: SYSTEM_PATH, HOME: home, TMPDIR: home, ...proxies, ...launch.env },
    timeout: HOST_TIMEOUT_MS,
    maxBuffer: Infinity,
  });
  running.child.stdin?.end(launch.input);
  await running;
}
