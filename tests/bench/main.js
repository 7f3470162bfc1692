// Runs each benchmark beside its baseline, or those named on the command line.
import { cpus } from "node:os";
import { benchCluster } from "./cluster.js";
import { benchForecast, benchStatus } from "./forecast.js";
import { benchMinutes } from "./minutes.js";
import { benchNative } from "./native.js";
import { benchNow } from "./now.js";
import { benchChanges, benchMotion, benchPage, benchScale, benchSize } from "./page.js";
import { benchPlan } from "./plan.js";
import { benchQueue } from "./queue.js";
import { benchReaders } from "./readers.js";
import { benchSimulator } from "./simulator.js";
import { benchTriggers } from "./triggers.js";
import { benchUsage } from "./usage.js";
import { benchWhatIf } from "./what_if.js";

/** @type {Record<string, () => Promise<void>>} */
const BENCHMARKS = {
  page: benchPage,
  native: benchNative,
  scale: benchScale,
  readers: benchReaders,
  triggers: benchTriggers,
  forecast: benchForecast,
  status: benchStatus,
  usage: benchUsage,
  minutes: benchMinutes,
  motion: benchMotion,
  changes: benchChanges,
  now: benchNow,
  "what-if": benchWhatIf,
  size: benchSize,
  cluster: benchCluster,
  plan: benchPlan,
  queue: benchQueue,
  simulator: benchSimulator,
};

console.log(`${cpus().length} × ${cpus()[0].model}\n`);
const wanted = process.argv.slice(2);
for (const [name, run] of Object.entries(BENCHMARKS)) {
  if (wanted.length === 0 || wanted.includes(name)) await run();
}
