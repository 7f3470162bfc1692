// Each reader at a usual size, which is its own baseline, and at ten times that.
import { statSync } from "node:fs";

import { FORMATS, fileOf } from "../tools/formats.js";
import { recordedLog, recording } from "../tools/generated.js";
import { peakMemory, timeCommand } from "./command.js";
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
