// Usage of a million jobs: on the command line beside DuckDB, and regrouped in the page.
import { fileOf } from "../tools/formats.js";
import { peakMemory, timeCommand, timeDuckDb } from "./command.js";
import { median, printTable } from "./figures.js";
import { inBrowser, once, timeChange, timeRunlens } from "./page.js";

const JOBS = 1_000_000;
const REGROUPINGS = ["by=account", "by=task", "by=size&figure=jobs", "by=day", "by=node", "by=user&figure=median_queued_s", "by=user"];

/** DuckDB works out the same figures, as far as this text has their parts. */
const QUERY = `
  with jobs as (
    select *, epoch("End" - Start) ran, epoch(Start - Eligible) queued, State = 'COMPLETED' done
    from read_csv(?, delim = '|', types = {'Timelimit': 'interval'}) where Start is not null)
  select "User", count(*), count(*) filter (State = 'FAILED'), sum(NCPUS * ran) / 3600 core_hours,
    sum(try_cast(regexp_extract(AllocTRES, 'gres/gpu=([0-9]+)', 1) as int) * ran) / 3600,
    avg(epoch(Start - Submit)), avg(queued), quantile_cont(queued, [0.5, 0.9]),
    sum(ran) filter (done) / sum(epoch(Timelimit)) filter (done)
  from jobs group by "User" order by core_hours desc`;

export async function benchUsage() {
  const [file, tenth] = [JOBS, JOBS / 10].map((jobs) => fileOf("sacct usage", jobs));
  const args = (/** @type {string} */ file) => ["usage", file, "--by=user", "--format=csv"];
  const rounds = Array.from({ length: 7 }, () => [timeDuckDb(QUERY, file), timeCommand(args(file), { rounds: 1 }).seconds]);
  const [baseline, own] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  const growth = [own / timeCommand(args(tenth)).seconds, peakMemory(args(file)) / peakMemory(args(tenth))];
  printTable([
    ["`runlens usage --by user`", "DuckDB", "Runlens", "Times as fast (target 1.5)", "Time against a tenth", "Memory against a tenth"],
    ["A million jobs", `${baseline.toFixed(2)} s`, `${own.toFixed(2)} s`, (baseline / own).toFixed(2), ...growth.map((ratio) => `${ratio.toFixed(1)} ×`)],
  ]);

  await inBrowser((open) =>
    once(open("#v=1&view=usage"), async (page) => {
      await timeRunlens(page, file);
      await page.waitForSelector("body[data-saved=true] .requests table", { timeout: 0 });
      await page.getByText("Reading every task’s history").waitFor({ state: "hidden", timeout: 0 });
      const times = REGROUPINGS.map(() => /** @type {number[]} */ ([]));
      for (let round = 0; round < 5; round++) {
        for (const [nth, keys] of REGROUPINGS.entries()) times[nth].push(await timeChange(page, `view=usage&${keys}`));
      }
      const rows = REGROUPINGS.map((keys, nth) => [`\`${keys}\``, ...[median(times[nth]), Math.max(...times[nth])].map((ms) => `${ms.toFixed(0)} ms`)]);
      printTable([["A million jobs, drawn after a change to", "Median (target 100 ms)", "Slowest"], ...rows]);
    }),
  );
}
