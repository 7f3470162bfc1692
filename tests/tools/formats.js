// The same made-up work in each format, at any size.
import { closeSync, openSync, writeSync } from "node:fs";

import { generated } from "./generated.js";

const TASKS = 2000;

/** @typedef {{id: number, task: string, cycle: string, times: Date[]}} Job */

/** @param {number} id @returns {Job} */
function job(id) {
  const [day, task] = [Math.floor(id / TASKS), id % TASKS];
  const submit = Date.UTC(2025, 0, 1 + day) + task * 40_000;
  const times = [0, 3_000, 20_000 + ((id * 7919) % 17) * 1000].map((after) => new Date(submit + after));
  const cycle = times[0].toISOString().slice(0, 10).replaceAll("-", "");
  return { id: id + 1, task: `/suite_${task % 20}/00/family_${task % 7}/task_${task}`, cycle, times };
}

const wall = (/** @type {Date} */ time) => time.toISOString().slice(0, 19);
const stamp = (/** @type {Date} */ time) => `${wall(time).slice(11)} ${time.getUTCDate()}.${time.getUTCMonth() + 1}.${time.getUTCFullYear()}`;
const unix = (/** @type {Date} */ time) => time.getTime() / 1000;
const COMMANDS = ["submit", "init", "complete"];

const messages = (/** @type {Job} */ { id, task, cycle, times }) =>
  COMMANDS.map((command, step) => ({
    app: "nwpc-message-client",
    type: "ecflow-client",
    time: times[step],
    data: { args: [], command, ecf_date: cycle, ecf_host: "login", ecf_name: task, ecf_port: "31071", ecf_rid: step ? `${id}` : "", ecf_tryno: "1", envs: null },
  }));

/** Each format's first line, and the lines of one job. @type {Record<string, [string, (job: Job) => string[]]>} */
export const FORMATS = {
  Messages: ["", (job) => messages(job).map((message) => JSON.stringify(message))],
  Elasticdump: ["", (job) => messages(job).map((_source, step) => JSON.stringify({ _index: "ecflow-client", _id: `${job.id}.${step}`, _score: 1, _source }))],
  "Kibana CSV": [
    "time,data.command,data.ecf_name,data.ecf_date,data.ecf_rid",
    (job) => messages(job).map(({ time, data }) => `"${wall(time)}",${data.command},"${data.ecf_name}",${data.ecf_date},${data.ecf_rid || "-"}`),
  ],
  "Text listing": ["", ({ cycle, times }) => COMMANDS.map((command, step) => `${cycle} ${wall(times[step]).replace("T", " ")} ${command}`)],
  "ecFlow log": [
    "",
    ({ task, times }) => [
      `LOG:[${stamp(times[0])}]  submitted: ${task} job_size:428`,
      `MSG:[${stamp(times[1])}] chd:init ${task}`,
      `LOG:[${stamp(times[1])}]  active: ${task}`,
      `MSG:[${stamp(times[2])}] chd:complete ${task}`,
      `LOG:[${stamp(times[2])}]  complete: ${task}`,
    ],
  ],
  "sacct text": [
    "JobID|User|State|Submit|Start|End|NCPUS|NodeList|JobName",
    ({ id, task, times }) => [`${id}|user${id % 40}|COMPLETED|${times.map(wall).join("|")}|128|cn[${100 + (id % 800)}-${101 + (id % 800)}]|${task.split("/").pop()}`],
  ],
  "sacct steps": [
    "JobID|JobName|User|Account|Partition|State|ExitCode|Submit|Start|End|Elapsed|Timelimit|NCPUS|NodeList|MaxRSS|AllocTRES",
    ({ id, task, times }) => {
      const [ran, nodes] = [`${times.map(wall).join("|")}|${wall(new Date(+times[2] - +times[1])).slice(11)}`, `128|cn[${100 + (id % 800)}-${101 + (id % 800)}]`];
      const steps = ["batch", "extern"].map((step) => `${id}.${step}|${step}||forecast||COMPLETED|0:0|${ran}||${nodes}|${id % 9000}K|cpu=128,mem=480G,node=2`);
      return [`${id}|${task.split("/").pop()}|user${id % 40}|forecast|normal|COMPLETED|0:0|${ran}|01:00:00|${nodes}||billing=128,cpu=128,mem=480G,node=2`, ...steps];
    },
  ],
  "sacct usage": [
    "JobID|User|Account|Partition|State|Submit|Eligible|Start|End|Timelimit|NCPUS|AllocTRES|NodeList|JobName",
    ({ id, task, times }) => {
      const [user, cores] = [(id * 31) % 211, 2 ** (id % 7)];
      const tres = `cpu=${cores},${user % 9 ? "" : "gres/gpu=1,"}mem=${4 * cores}G,node=1`;
      const who = `user${user}|project${user % 23}|${user % 9 ? "compute" : "gpu"}`;
      return [`${id}|${who}|${id % 19 ? "COMPLETED" : "FAILED"}|${[times[0], ...times].map(wall).join("|")}|01:00:00|${cores}|${tres}|cn${100 + (id % 800)}|${task.split("/").pop()}`];
    },
  ],
  "sacct JSON": [
    "",
    ({ id, task, times }) => {
      const [submission, start, end] = times.map((time) => time.getTime() / 1000);
      return [JSON.stringify({ job_id: id, name: task.split("/").pop(), nodes: `cn${id % 800}`, state: { current: ["COMPLETED"] }, time: { submission, start, end } })];
    },
  ],
  PBS: [
    "",
    ({ id, task, times }) => {
      const [submit, start, end] = times.map(unix);
      const queued = `user=user${id % 40} group=staff jobname=${task.split("/").pop()} queue=normal ctime=${submit} qtime=${submit} etime=${submit}`;
      const asked = "Resource_List.mem=480gb Resource_List.ncpus=128 Resource_List.walltime=01:00:00";
      const started = `${queued} start=${start} exec_host=cn${id % 800}/0*128 ${asked}`;
      const ended = `${started} end=${end} Exit_status=0 resources_used.cput=00:30:00 resources_used.mem=${id % 9000}kb resources_used.walltime=00:00:20`;
      return [`${queued} ${asked}`, started, ended].map((message, step) => `${wall(times[step]).replace(/(.*)-(.*)-(.*)T/, "$2/$3/$1 ")};${"QSE"[step]};${id}.pbs1;${message}`);
    },
  ],
  LSF: [
    "",
    ({ id, task, times }) => {
      const [submit, start, end] = times.map(unix);
      const ran = `${submit} 0 0 ${start} "user${id % 40}" "normal"${' ""'.repeat(9)} 0 1 "128*cn${id % 800}" 64 60.0 "${task.split("/").pop()}" "run"`;
      return [`"JOB_FINISH" "8.0" ${end} ${id} 1001 0 128 ${ran} 1800.0${" 0".repeat(18)} "" "forecast" 0 128 "" "" 0 ${id % 9000} 0 "" "" "" "" 0 "" 0 "" -1`];
    },
  ],
  "Grid Engine": [
    "",
    ({ id, task, times }) => {
      const job = `all.q:cn${id % 800}:staff:user${id % 40}:${task.split("/").pop()}:${id}:sge:0:${times.map(unix).join(":")}`;
      return [`${job}${":0".repeat(20)}:NONE:staff:smp:128:0:1800.0:0.0:0.0:-l h_rt=3600,h_vmem=4G -pe smp 128:0.0:NONE:${id % 9000}.0:0:0`];
    },
  ],
  SWF: [
    `; UnixStartTime: ${unix(job(0).times[0])}`,
    ({ id, times }) => {
      const [submit, start, end] = times.map(unix);
      return [`${id} ${submit - unix(job(0).times[0])} ${start - submit} ${end - start} 128 15 ${id % 9000} 128 3600 -1 1 ${id % 40} 1 ${id % TASKS} 1 -1 -1 -1`];
    },
  ],
  "CSV table": ["task,submit,start,end,status,host", ({ id, task, times }) => [`${task},${times.map(wall)},ok,cn${id % 800}`]],
};

/** @param {string} format @param {number} attempts @returns {string} its path */
export function fileOf(format, attempts) {
  return generated(`${format.replace(" ", "-")}-${attempts}`, (path) => {
    const [[header, linesOf], file] = [FORMATS[format], openSync(path, "w")];
    writeSync(file, header && `${header}\n`);
    for (let first = 0; first < attempts; first += TASKS) {
      writeSync(file, `${Array.from({ length: TASKS }, (_, task) => linesOf(job(first + task)).join("\n")).join("\n")}\n`);
    }
    closeSync(file);
  });
}
