// The backtest: cuts each cycle at several moments, and holds each forecast of `status` against the end that followed.
// The baseline is the task's usual end on the cycles before. It also times the forecast on two large families.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

import { root } from "../tools/site.js";
import { dailyWorkflow, sixHourlyWorkflow, workflowDefinition } from "../tools/workflow.js";
import { RUNLENS, timeCommand } from "./command.js";
import { median, printTable } from "./figures.js";
import { definitionOf, messagesOf } from "./triggers.js";

const SEEDS = (process.env.RUNLENS_SEEDS ?? "11,12,13").split(",").map(Number);
const SEEDED_CYCLES = 40;
/** The first cycles are only history. */
const FIRST_CUT_CYCLE = 7;
/** From a cycle's usual first submit until it is over, it is cut this many times in each usual length. */
const CUTS_PER_LENGTH = 5;
/** A delay has begun for a task once it, or one that it depends on, has visibly started or ended this many seconds after the usual. */
const MIN_DELAY_S = 600;

/** @typedef {{task: string, cycle: string, origin: number, submit: number, start: number, end: number}} Run */
/** @typedef {{error: number, usualError: number, isInRange: boolean, isDelayed: boolean, isAssumed: boolean}} Trial */

/** @param {string[]} args @returns {Promise<Record<string, string>[]>} */
const rowsOf = async (...args) => JSON.parse((await promisify(execFile)(RUNLENS, [...args, "--format", "json"], { maxBuffer: 1 << 28 })).stdout);
const seconds = (/** @type {string} */ time) => Date.parse(time) / 1000;
const cycleOf = (/** @type {Record<string, string>} */ row) => row.cycle_time ?? row.cycle;
const isAtOrBelow = (/** @type {string} */ task, /** @type {string} */ node) => `${task}/`.startsWith(`${node}/`);

/** @template T @param {T[]} items @param {(item: T) => string} keyOf */
function grouped(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** The interquartile mean, as the manual defines "usual". @param {number[]} values */
function usual(values) {
  const dropped = Math.floor(values.length / 4);
  const kept = values.toSorted((a, b) => a - b).slice(dropped, values.length - dropped);
  return kept.reduce((sum, value) => sum + value) / kept.length;
}

/** The runs that completed, in order of cycle. @param {string} log @returns {Promise<Run[]>} */
async function completedRuns(log) {
  const runs = grouped(await rowsOf("runs", log), (row) => `${row.task} ${cycleOf(row)}`).values();
  const completed = [...runs].flatMap((attempts) => {
    const [first, last] = [attempts[0], attempts.find(({ outcome }) => outcome.endsWith("complete"))];
    const times = last && { submit: seconds(first.submitted), start: seconds(first.started ?? last.started), end: seconds(last.ended) };
    return times ? [{ task: first.task, cycle: cycleOf(first), origin: seconds(cycleOf(first)), ...times }] : [];
  });
  return completed.sort((a, b) => a.origin - b.origin);
}

/** Each task with all that it truly depends on. @param {string} definition @param {string[]} tasks */
async function upstreamOf(definition, tasks) {
  const edges = await rowsOf("dependencies", definition);
  return new Map(
    tasks.map((task) => {
      const all = new Set([task]);
      for (const known of all) {
        const awaited = edges.filter((edge) => isAtOrBelow(known, edge.task)).map((edge) => edge.waits_for);
        tasks.filter((other) => awaited.some((node) => isAtOrBelow(other, node))).forEach((other) => all.add(other));
      }
      return [task, all];
    }),
  );
}

/** @param {{log: string, definition: string, isDefined: boolean, branches: string[]}} workflow a branch is a family that runs as one piece */
async function trialsOf({ log, definition, isDefined, branches }) {
  const runs = await completedRuns(log);
  const byTask = grouped(runs, (run) => run.task);
  const upstream = await upstreamOf(definition, [...byTask.keys()]);
  /** @param {Run} run @param {"submit" | "start" | "end"} milestone */
  const usually = (run, milestone) => run.origin + usual((byTask.get(run.task) ?? []).filter(({ origin }) => origin < run.origin).map((past) => past[milestone] - past.origin));
  /** @type {Trial[]} */
  const trials = [];
  for (const ofCycle of [...grouped(runs, (run) => run.cycle).values()].slice(FIRST_CUT_CYCLE)) {
    for (const branch of branches.map((family) => ofCycle.filter(({ task }) => isAtOrBelow(task, family)))) {
      const begins = Math.min(...branch.map((run) => usually(run, "submit")));
      const step = (Math.max(...branch.map((run) => usually(run, "end"))) - begins) / CUTS_PER_LENGTH;
      const cuts = [];
      for (let now = Math.round(begins + step / 2); branch.some(({ end }) => end > now); now += Math.round(step)) {
        cuts.push({ now, answer: rowsOf("status", log, ...(isDefined ? [definition] : []), "--now", new Date(1000 * now).toISOString()) });
      }
      for (const { now, answer } of cuts) {
        const rows = await answer;
        const rowOf = (/** @type {Run} */ run) => rows.find((row) => row.task === run.task && cycleOf(row) === run.cycle);
        const late = branch.filter((run) => Math.min(run.start, now) - usually(run, "start") >= MIN_DELAY_S || Math.min(run.end, now) - usually(run, "end") >= MIN_DELAY_S);
        for (const run of branch.filter(({ end }) => end > now)) {
          const row = rowOf(run);
          // A task that has no forecast counts as a miss.
          const [expected, earliest, latest] = [row?.expected_end, row?.earliest_end, row?.latest_end].map((time) => (time ? seconds(time) : Infinity));
          trials.push({
            error: Math.abs(expected - run.end),
            usualError: Math.abs(usually(run, "end") - run.end),
            isInRange: earliest <= run.end && run.end <= latest,
            isDelayed: late.some(({ task }) => upstream.get(run.task)?.has(task)),
            isAssumed: ["failed", "overdue", "blocked"].includes(row?.state ?? ""),
          });
        }
      }
    }
  }
  return trials;
}

/** @param {string} name @param {Trial[]} trials */
function figuresOf(name, trials) {
  const minutes = (/** @type {number} */ value) => `${(value / 60).toFixed(1)} min`;
  const inRange = (/** @type {Trial[]} */ some) => `${((100 * some.filter((trial) => trial.isInRange).length) / some.length).toFixed(0)}%`;
  const errors = (/** @type {Trial[]} */ some) => [median(some.map((trial) => trial.error)), median(some.map((trial) => trial.usualError))];
  const delayed = trials.filter((trial) => trial.isDelayed);
  const [own, baseline] = errors(delayed);
  const counts = [trials.length, delayed.length].map((count) => count.toLocaleString("en"));
  const others = errors(trials.filter((trial) => !trial.isDelayed)).map(minutes).join(", ");
  return [name, counts.join(", "), `${minutes(own)}, ${minutes(baseline)}`, (own / baseline).toFixed(2), others, inRange(trials), inRange(delayed), inRange(trials.filter((trial) => trial.isAssumed))];
}

export async function benchForecast() {
  const sample = (/** @type {string} */ name) => join(root, "tests", "samples", "ecflow", name);
  const recording = { definition: sample("suite.def"), branches: ["/global_fc/00", "/global_fc/12"] };
  const rows = [
    figuresOf("ecFlow's log, with its definition", await trialsOf({ ...recording, log: sample("server.ecf.log"), isDefined: true })),
    figuresOf("ecFlow's messages, inferred", await trialsOf({ ...recording, log: sample("messages.ndjson"), isDefined: false })),
  ];
  for (const [name, logOf] of Object.entries({ daily: dailyWorkflow, "six-hourly": sixHourlyWorkflow })) {
    for (const isDefined of [true, false]) {
      const trials = [];
      for (const seed of SEEDS) trials.push(...(await trialsOf({ log: logOf(seed, SEEDED_CYCLES), definition: workflowDefinition(), isDefined, branches: ["/s"] })));
      rows.push(figuresOf(`Seeded, ${name}, ${isDefined ? "with its definition" : "inferred"}`, trials));
    }
  }
  const errors = ["Median error once delayed: forecast, usual end", "Their ratio (target 0.25)", "The same errors with no delay"];
  printTable([["Workflow", "Forecasts: all, delayed", ...errors, "In range (target 80 to 95%)", "Once delayed", "Behind a failed or overdue task"], ...rows]);
}

/** Before the first cycle there is nothing to do but load the files, so the difference is the cut, the usual times and the forecast. */
export async function benchStatus() {
  const rows = [325, 3_250].map((tasks) => {
    const files = [messagesOf(tasks), definitionOf(tasks)];
    const [idle, open] = ["2026-01-01", "2026-03-30T01:05Z"].map((now) => timeCommand(["status", ...files, "--format", "csv", "--now", now], { rounds: 5 }).seconds);
    return [(2 * tasks).toLocaleString("en"), `${idle.toFixed(2)} s`, `${open.toFixed(2)} s`, `${(1000 * (open - idle)).toFixed(0)} ms`];
  });
  printTable([["Tasks, in two families", "Loading alone", "`status` with all unfinished", "The difference"], ...rows]);
}
