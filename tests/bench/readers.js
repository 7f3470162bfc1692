// Each reader at a usual size, which is its own baseline, and at ten times that.
import { statSync } from "node:fs";

import { FORMATS, fileOf } from "../tools/formats.js";
import { recordedLog, recording } from "../tools/generated.js";
import { peakMemory, timeCommand, timeDuckDb } from "./command.js";
import { median, printTable } from "./figures.js";

const USUAL = 60_000;

export async function benchReaders() {
  const rows = [["Format", "MB", "Seconds", "MB a second", "Peak MB", "Time against a tenth", "Memory against a tenth"]];
  for (const format of Object.keys(FORMATS)) {
    const [usual, tenfold] = [USUAL, 10 * USUAL].map((attempts) => {
      const file = fileOf(format, attempts);
      const args = ["tasks", file, "--format=csv"];
      return { size: statSync(file).size / 1e6, seconds: timeCommand(args).seconds, memory: peakMemory(args) };
    });
    const whole = [tenfold.size / tenfold.seconds, tenfold.memory].map((figure) => figure.toFixed(0));
    const growth = [tenfold.seconds / usual.seconds, tenfold.memory / usual.memory].map((ratio) => `${ratio.toFixed(1)} ×`);
    rows.push([format, tenfold.size.toFixed(0), tenfold.seconds.toFixed(2), ...whole, ...growth]);
  }
  printTable(rows);
  benchAgainstMessages();
  benchShortLines();
}

function benchAgainstMessages() {
  const speed = (/** @type {string} */ file) => statSync(file).size / 1e6 / timeCommand(["tasks", file, "--format=csv"]).seconds;
  const [messages, log, jobs, steps] = ["Messages", "ecFlow log", "sacct text", "sacct steps"].map((format) => fileOf(format, 10 * USUAL));
  const pairs = {
    "The recording’s ecFlow log": [recordedLog(), recording()],
    "ecFlow log with only tasks’ lines": [log, messages],
    "sacct with 16 columns and two steps a job": [steps, messages],
    "sacct with 9 columns and no steps": [jobs, messages],
  };
  const rows = Object.entries(pairs).map(([name, files]) => {
    const rounds = Array.from({ length: 7 }, () => files.map(speed));
    const speeds = [0, 1].map((side) => median(rounds.map((round) => round[side])).toFixed(0));
    return [name, ...speeds, median(rounds.map(([own, baseline]) => own / baseline)).toFixed(2)];
  });
  printTable([["Against the same work as messages", "MB a second", "Messages’ MB a second", "Share (target 0.5)"], ...rows]);
}

/** What half the messages' speed in bytes asks of the format with the fewest bytes to a job. */
function benchShortLines() {
  const [messages, jobs] = ["Messages", "sacct text"].map((format) => fileOf(format, 10 * USUAL));
  const timeTasks = (/** @type {string} */ file) => timeCommand(["tasks", file, "--format=csv"], { rounds: 1 }).seconds;
  const query = `select count(*), max(last) from (select max("End") last from read_csv(?, delim = '|') group by JobName, Submit::date)`;
  const sides = {
    "`runlens tasks`": () => timeTasks(jobs),
    "DuckDB, grouping by name and day": () => timeDuckDb(query, jobs),
    "What the target allows": () => (2 * timeTasks(messages) * statSync(jobs).size) / statSync(messages).size,
  };
  const rounds = Array.from({ length: 7 }, () => Object.values(sides).map((time) => time()));
  const rows = Object.keys(sides).map((name, side) => {
    const [seconds, share] = [median(rounds.map((round) => round[side])), median(rounds.map((round) => round[side] / round[0]))];
    return [name, `${seconds.toFixed(2)} s`, `${share.toFixed(2)} ×`];
  });
  printTable([["600,000 jobs in 9 columns", "Time", "Against Runlens"], ...rows]);
}
