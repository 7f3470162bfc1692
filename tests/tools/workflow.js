// A seeded workflow with fan-in, a meter, retries, heavy tails and late inputs, as a scheduler that looks once a minute would run it.
import { writeFileSync } from "node:fs";

import { generated } from "./generated.js";

const LATE_INPUT_SHARE = 0.2;
const FAILURE_SHARE = 0.04;
const LONG_RUN_SHARE = 0.04;
const METER_STEPS = 10;

/** @typedef {{path: string, minutes: number, after?: string, step?: number}} Task `after` is a task or a family, and `step` a value of its meter */

/** @type {(count: number, make: (nth: number) => Task) => Task[]} */
const several = (count, make) => Array.from({ length: count }, (_, nth) => make(nth + 1));

/** Each comes after those that it waits for. @type {Task[]} */
const TASKS = [
  { path: "/s/fetch", minutes: 4 },
  ...several(4, (nth) => ({ path: `/s/decode/d${nth}`, minutes: 7 + nth / 2, after: "/s/fetch" })),
  { path: "/s/analysis", minutes: 25, after: "/s/decode" },
  ...several(10, (nth) => ({ path: `/s/members/m${nth}`, minutes: 20, after: "/s/analysis" })),
  { path: "/s/model", minutes: 50, after: "/s/members" },
  ...several(3, (nth) => ({ path: `/s/post/p${nth}`, minutes: 7, after: "/s/model", step: 3 * nth })),
  ...several(3, (nth) => ({ path: `/s/products/p${nth}`, minutes: 4 * nth, after: "/s/post" })),
  { path: "/s/send", minutes: 3, after: "/s/products" },
];

/** @typedef {{task: string, cycle: number, submit: number, start: number, end: number, failed: boolean}} Attempt times are seconds from 1970 */

/** @param {number} seed @param {number} cycles @param {number} hours from one to the next */
function attemptsOf(seed, cycles, hours) {
  let state = seed * 7_919_311;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const logNormal = (/** @type {number} */ sigma) => Math.exp(sigma * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random()));
  const nextLook = (/** @type {number} */ time) => 60 * Math.floor(time / 60 + 1);
  /** @type {Attempt[]} */
  const all = [];
  for (let nth = 0; nth < cycles; nth++) {
    const cycle = Date.UTC(2026, 0, 5, nth * hours) / 1000;
    const load = logNormal(0.04);
    /** @type {Attempt[]} */
    const done = [];
    for (const { path, minutes, after, step } of TASKS) {
      const inputs = done.filter(({ task }) => task === after || task.startsWith(`${after}/`));
      const lateBy = random() < LATE_INPUT_SHARE ? 60 * (20 + 70 * random()) : 0;
      let submit = nextLook(after ? Math.max(...inputs.map((input) => stepTime(input, step ?? METER_STEPS))) : cycle + 1_799 + lateBy);
      for (let failed = true; failed; ) {
        const start = submit + Math.ceil(15 * logNormal(1));
        // A long run's factor has a Pareto tail.
        const length = 60 * minutes * load * logNormal(0.07) * (random() < LONG_RUN_SHARE ? Math.min(random() ** -0.5, 5) : 1);
        failed = random() < FAILURE_SHARE;
        const attempt = { task: path, cycle, submit, start, end: start + Math.ceil(length * (failed ? 0.25 * random() : 1)), failed };
        all.push(attempt);
        if (!failed) done.push(attempt);
        submit = nextLook(attempt.end);
      }
    }
  }
  return all;
}

const stepTime = (/** @type {Attempt} */ { start, end }, /** @type {number} */ step) => start + Math.round(((end - start) * step) / METER_STEPS);
const stamp = (/** @type {number} */ seconds) => new Date(1000 * seconds).toISOString();

/** A daily workflow, as ecFlow's status messages. @param {number} seed @param {number} cycles */
export function dailyWorkflow(seed, cycles) {
  const lines = attemptsOf(seed, cycles, 24).flatMap((attempt) => {
    const { task, cycle, submit, start, end, failed } = attempt;
    const message = (/** @type {string} */ command, /** @type {number} */ time, /** @type {string[]} */ args = []) =>
      `${JSON.stringify({ time: stamp(time), data: { command, args, ecf_name: task, ecf_date: stamp(cycle).slice(0, 10).replaceAll("-", "") } })}\n`;
    const steps = Array.from({ length: task === "/s/model" && !failed ? METER_STEPS - 1 : 0 }, (_, nth) => nth + 1);
    const meters = steps.map((step) => message("meter", stepTime(attempt, step), ["step", `${step}`]));
    return [message("submit", submit), message("init", start), ...meters, message(failed ? "abort" : "complete", end)];
  });
  return generated(`workflow-${seed}x${cycles}.ndjson`, (path) => writeFileSync(path, lines.join("")));
}

/** A six-hourly workflow, as a table, which has no meters. @param {number} seed @param {number} cycles */
export function sixHourlyWorkflow(seed, cycles) {
  const rows = attemptsOf(seed, cycles, 6).map(({ task, cycle, submit, start, end, failed }) => `${task},${[cycle, submit, start, end].map(stamp)},${failed ? "failed" : "complete"}\n`);
  return generated(`workflow-${seed}x${cycles}.csv`, (path) => writeFileSync(path, `task,cycle,submit,start,end,status\n${rows.join("")}`));
}

export function workflowDefinition() {
  const lines = ["suite s"];
  let open = "";
  for (const { path, after, step } of TASKS) {
    const [name, family = ""] = path.split("/").slice(2).reverse();
    if (family !== open) lines.push(open && "endfamily", family && `family ${family}`);
    open = family;
    lines.push(`task ${name}`, after ? `trigger ${after}${step ? `:step ge ${step}` : " == complete"}` : "time 00:30");
  }
  return generated("workflow.def", (path) => writeFileSync(path, `${lines.filter(Boolean).join("\n")}\nendsuite\n`));
}
