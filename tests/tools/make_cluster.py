#!/usr/bin/env python3
"""Write the made-up files of tests/samples/cluster. Its README says what is planted in them."""
import argparse
import csv
import heapq
import json
import math
import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from pathlib import Path

MINUTE, HOUR, DAY = 60, 3600, 86400
MARCH = datetime(2026, 3, 1, tzinfo=timezone.utc)
# The cluster is busy before the export begins, as a real one is.
FIRST_DAY, END_DAY = -3, 31
NODE_CORES = 32
PARTITIONS = {"compute": [f"cn{n:02}" for n in range(1, 15)], "gpu": ["gpu01", "gpu02"]}
BAD_NODE, BAD_TIME = "cn07", range(11 * DAY, 16 * DAY)
RUSH_FROM_DAY, RUSH_FACTOR = 23, 1.7
SACCT_FIELDS = (
    "JobID|User|Account|Partition|QOS|State|ExitCode|Submit|Eligible|Start|End|Elapsed|Timelimit|"
    "NCPUS|NNodes|ReqMem|AllocTRES|TotalCPU|MaxRSS|NTasks|NodeList|JobName"
)


@dataclass
class Habit:
    """One kind of job that one user submits."""

    user: str
    account: str
    name: str
    per_day: float
    cores: int
    hours: float
    limit_hours: int
    memory_gib: int
    cpu_share: float = 0.9
    memory_share: float = 0.6
    gpus: int = 0
    # A second job of this name waits for each one.
    followed_by: str = ""


HABITS = [
    Habit("user01", "climate", "ocean_model", 2.2, 128, 5, 12, 400, followed_by="ocean_post"),
    Habit("user02", "climate", "downscale", 4, 64, 3.5, 8, 200, cpu_share=0.8),
    Habit("user03", "chemistry", "md_run", 6, 32, 4, 12, 48, cpu_share=0.95),
    Habit("user04", "chemistry", "dft_relax", 5, 16, 4.5, 6, 56),
    Habit("user05", "physics", "lattice", 2, 64, 4, 12, 128, cpu_share=0.97),
    Habit("user06", "physics", "sweep", 14, 4, 1.5, 4, 8),
    Habit("user07", "engineering", "cfd_wing", 2.5, 32, 5, 24, 96, cpu_share=0.7),
    Habit("user08", "engineering", "mesh", 5, 8, 0.6, 2, 24, cpu_share=0.55),
    Habit("user09", "biology", "notebook", 3.5, 32, 6, 24, 120, cpu_share=0.045, memory_share=0.04),
    Habit("user10", "biology", "align", 9, 8, 1, 4, 32, cpu_share=0.75),
    Habit("user11", "biology", "assemble", 4, 16, 2, 8, 48, memory_share=0.88),
    Habit("user12", "physics", "train", 5, 8, 5, 24, 48, cpu_share=0.4, gpus=1),
]


@dataclass
class Job:
    habit: Habit
    submit: int
    run_time: int
    peak_gib: float
    cpu_share: float
    state: str = "COMPLETED"
    eligible: int = 0
    start: int = 0
    nodes: list[str] = field(default_factory=list)
    follower: "Job | None" = None
    id: int = 0

    @property
    def end(self) -> int:
        return self.start + self.run_time

    @property
    def partition(self) -> str:
        return "gpu" if self.habit.gpus else "compute"

    @property
    def cpu_time(self) -> int:
        return int(self.cpu_share * self.habit.cores * self.run_time)


def draw_job(rng: random.Random, habit: Habit, submit: int) -> Job:
    run_time = int(habit.hours * HOUR * rng.lognormvariate(0, 0.3))
    peak_gib = round(habit.memory_gib * habit.memory_share * rng.uniform(0.8, 1.2), 2)
    job = Job(habit, submit, run_time, peak_gib, min(0.99, habit.cpu_share * rng.uniform(0.9, 1.1)), eligible=submit)
    luck = rng.random()
    if peak_gib > habit.memory_gib:
        job.state, job.peak_gib, job.run_time = "OUT_OF_MEMORY", habit.memory_gib, run_time // 2
    elif run_time > habit.limit_hours * HOUR:
        job.state, job.run_time = "TIMEOUT", habit.limit_hours * HOUR + rng.randrange(30)
    elif luck < 0.02:
        job.state, job.run_time = "FAILED", rng.randrange(5, 10 * MINUTE)
    elif luck < 0.035:
        job.state, job.run_time = "CANCELLED", int(run_time * rng.random()) + 1
    return job


def draw_submissions(rng: random.Random) -> list[Job]:
    """Most come in working hours, and fewer at weekends."""
    jobs = []
    for day in range(FIRST_DAY, END_DAY):
        is_weekend = (MARCH + timedelta(days=day)).weekday() >= 5
        for habit in HABITS:
            rate = habit.per_day * (RUSH_FACTOR if day >= RUSH_FROM_DAY else 0.6 if is_weekend else 0.9)
            for _ in range(int(rate * rng.uniform(0.7, 1.3) + rng.random())):
                job = draw_job(rng, habit, day * DAY + int(rng.gauss(13, 5.5) * HOUR) % DAY)
                jobs.append(job)
                if habit.followed_by:
                    post = Habit(habit.user, habit.account, habit.followed_by, 0, 8, 0.5, 2, 32)
                    job.follower = draw_job(rng, post, job.submit + 1)
    return sorted(jobs, key=lambda job: job.submit)


def schedule(rng: random.Random, submitted: list[Job]) -> list[Job]:
    """Starts the oldest jobs that fit. One that has queued for two hours lets no later one pass."""
    free = {node: NODE_CORES for nodes in PARTITIONS.values() for node in nodes}
    events = [(job.submit, order, job) for order, job in enumerate(submitted)]
    order = len(events)
    queue: list[Job] = []
    started = []
    while events:
        now, _, job = heapq.heappop(events)
        if job.nodes:
            for node in job.nodes:
                free[node] += min(job.habit.cores, NODE_CORES)
            if job.follower:
                job.follower.eligible = now
                queue.append(job.follower)
        else:
            queue.append(job)
        blocked = set()
        for job in list(queue):
            on_each = min(job.habit.cores, NODE_CORES)
            fitting = [node for node in PARTITIONS[job.partition] if free[node] >= on_each]
            fitting.sort(key=lambda node: (free[node], rng.random()))
            if job.partition in blocked or len(fitting) * on_each < job.habit.cores:
                if now - job.eligible > 2 * HOUR:
                    blocked.add(job.partition)
                continue
            job.nodes, job.start = sorted(fitting[: job.habit.cores // on_each]), now + 2
            if BAD_NODE in job.nodes and now in BAD_TIME and rng.random() < 0.9:
                job.state, job.run_time = "FAILED", rng.randrange(20, 15 * MINUTE)
            for node in job.nodes:
                free[node] -= on_each
            queue.remove(job)
            started.append(job)
            order += 1
            heapq.heappush(events, (job.end, order, job))
    return started


def stamp(second: float) -> str:
    return (MARCH + timedelta(seconds=second)).strftime("%Y-%m-%dT%H:%M:%S")


def length(seconds: int) -> str:
    clock = f"{seconds % DAY // HOUR:02}:{seconds % HOUR // MINUTE:02}:{seconds % MINUTE:02}"
    return f"{seconds // DAY}-{clock}" if seconds >= DAY else clock


def sacct_rows(job: Job) -> list[str]:
    """The job, its batch step and, on several nodes, the step that did the work."""
    habit, nodes = job.habit, len(job.nodes)
    exit_code = {"FAILED": "1:0", "OUT_OF_MEMORY": "0:125"}.get(job.state, "0:0")
    times = f"{stamp(job.start)}|{stamp(job.end)}|{length(job.run_time)}"
    node_list = job.nodes[0] if nodes == 1 else f"cn[{','.join(node[2:] for node in job.nodes)}]"
    gpus = f"gres/gpu={habit.gpus}," if habit.gpus else ""
    rows = [
        f"{job.id}|{habit.user}|{habit.account}|{job.partition}|normal|{job.state}|{exit_code}|{stamp(job.submit)}|"
        f"{stamp(job.eligible)}|{times}|{length(habit.limit_hours * HOUR)}|{habit.cores}|{nodes}|{habit.memory_gib}G|"
        f"cpu={habit.cores},{gpus}mem={habit.memory_gib}G,node={nodes}|{length(job.cpu_time)}|||{node_list}|{habit.name}"
    ]
    state = "CANCELLED" if job.state == "TIMEOUT" else job.state

    def step(name: str, cores: int, cpu_time: int, rss_kib: int, tasks: int, on: str) -> str:
        return (
            f"{job.id}.{name}||{habit.account}|||{state}|{exit_code}|{stamp(job.start)}|{stamp(job.start)}|{times}||"
            f"{cores}|{math.ceil(cores / NODE_CORES)}|||{length(cpu_time)}|{rss_kib}K|{tasks}|{on}|{name}"
        )

    if nodes == 1:
        return [*rows, step("batch", habit.cores, job.cpu_time, peak_kib(job), 1, node_list)]
    work = step("0", habit.cores, job.cpu_time, peak_kib(job) // habit.cores, habit.cores, node_list)
    return [*rows, step("batch", NODE_CORES, 0, 9000, 1, job.nodes[0]), work]


def peak_kib(job: Job) -> int:
    """It divides evenly among the job's cores."""
    return int(job.peak_gib * 2**20) // job.habit.cores * job.habit.cores


def truth_row(user: str, jobs: list[Job]) -> list[object]:
    done = [job for job in jobs if job.state == "COMPLETED"]
    return [
        user,
        len(jobs),
        sum(job.state in ("FAILED", "TIMEOUT", "OUT_OF_MEMORY") for job in jobs),
        sum(job.habit.cores * job.run_time for job in jobs) / HOUR,
        sum(job.habit.gpus * job.run_time for job in jobs) / HOUR,
        sum(job.start - job.submit for job in jobs) / len(jobs),
        sum(job.start - job.eligible for job in jobs) / len(jobs),
        sum(job.cpu_time for job in done) / sum(job.habit.cores * job.run_time for job in done),
        sum(peak_kib(job) for job in done) / sum(job.habit.memory_gib * 2**20 for job in done),
        sum(job.run_time for job in done) / sum(job.habit.limit_hours * HOUR for job in done),
    ]


def write_month(folder: Path) -> None:
    rng = random.Random(3)
    jobs = sorted(schedule(rng, draw_submissions(rng)), key=lambda job: job.submit)
    for number, job in enumerate(jobs):
        job.id = 52000 + number
    jobs = [job for job in jobs if 0 <= job.end < END_DAY * DAY]
    write_lines(folder / "month.txt", [SACCT_FIELDS, *(row for job in jobs for row in sacct_rows(job))])
    listed = (f"{node} {partition} {NODE_CORES}" for partition, nodes in PARTITIONS.items() for node in nodes)
    write_lines(folder / "nodes.txt", ["NODELIST PARTITION CPUS", *listed])
    with open(folder / "truth.csv", "w", newline="") as file:
        truth = csv.writer(file, lineterminator="\n")
        truth.writerow(
            ["user", "jobs", "failed", "core_hours", "gpu_hours", "mean_wait_s", "mean_queued_s"]
            + ["cpu_efficiency", "memory_efficiency", "time_efficiency"]
        )
        for user in sorted({job.habit.user for job in jobs}):
            truth.writerow(truth_row(user, [job for job in jobs if job.habit.user == user]))


# Each process, with its cores, GiB and hours as requested, and its busy cores, GiB and minutes as usually used.
PROCESSES = [
    ("FASTQC", (2, 2, 1), (1.7, 0.9, 4)),
    ("TRIM", (4, 4, 2), (3.4, 1.6, 9)),
    ("ALIGN", (16, 64, 8), (3.3, 7.4, 38)),
    ("SORT", (4, 12, 2), (3.0, 8.5, 11)),
    ("CALL", (4, 16, 6), (3.6, 13.8, 55)),
]


def spoken(seconds: int) -> str:
    parts = [(seconds // HOUR, "h"), (seconds % HOUR // MINUTE, "m"), (seconds % MINUTE, "s")]
    return " ".join(f"{count}{unit}" for count, unit in parts if count)


def write_trace(folder: Path) -> None:
    rng = random.Random(5)
    rows = []
    for sample in range(1, 41):
        now = 9 * DAY + 9 * HOUR + sample * 4 * MINUTE
        for process, (cores, gib, hours), (busy, used_gib, minutes) in PROCESSES:
            needed = used_gib * rng.uniform(0.8, 1.22)
            for attempt in [1, 2] if needed > gib else [1]:
                is_killed = needed > gib * attempt
                wait, ran = rng.randrange(5, 90), int(minutes * MINUTE * rng.uniform(0.7, 1.3) / (2 if is_killed else 1))
                use = ["-", "-"] if is_killed else [f"{100 * busy * rng.uniform(0.9, 1.1):.1f}%", f"{needed:.1f} GB"]
                ending = ["FAILED", "137"] if is_killed else ["COMPLETED", "0"]
                times = [stamp(second).replace("T", " ") + ".000" for second in (now, now + wait, now + wait + ran)]
                requests = [str(cores), f"{gib * attempt} GB", f"{hours}h"]
                names = [f"{rng.getrandbits(8):02x}/{rng.getrandbits(24):06x}", process, f"{process} (sample{sample:02})"]
                rows.append([*names, *ending, str(attempt), *times, spoken(wait + ran), spoken(ran), *requests, *use])
                now += wait + ran + 2
    rows.sort(key=lambda row: row[6])
    header = "task_id hash process name status exit attempt submit start complete duration realtime cpus memory time %cpu peak_rss"
    numbered = ("\t".join([str(number), *row]) for number, row in enumerate(rows, 1))
    write_lines(folder / "trace.tsv", [header.replace(" ", "\t"), *numbered])


def write_suite_jobs(folder: Path, messages: Path) -> None:
    """Each job takes the nodes that have been free for longest."""
    rng = random.Random(7)
    inits, ends = {}, {}
    for line in messages.read_text().splitlines():
        message = json.loads(line)
        data, second = message["data"], int((datetime.fromisoformat(message["time"][:19] + "+00:00") - MARCH).total_seconds())
        if data["command"] == "init":
            inits[data["ecf_rid"]] = (second, data["ecf_name"].rsplit("/", 1)[1])
        elif data["command"] in ("complete", "abort") and data["ecf_rid"]:
            ends[data["ecf_rid"]] = (second + 1, "COMPLETED" if data["command"] == "complete" else "FAILED")
    free_from = {f"cn{number:02}": 0 for number in range(1, 13)}
    rows = ["JobID|User|Account|Partition|State|Submit|Start|End|NCPUS|NodeList|JobName"]
    for job, (start, name) in inits.items():
        count = {"forecast": 4, "var4d": 2}.get(name, 1)
        nodes = sorted(sorted(free_from, key=lambda node: (free_from[node], rng.random()))[:count])
        end, state = ends.get(job, (None, "RUNNING"))
        free_from.update(dict.fromkeys(nodes, end or start + HOUR))
        times = f"{stamp(start - 3)}|{stamp(start)}|{stamp(end) if end else 'Unknown'}"
        cores = NODE_CORES * count if count > 1 else 4
        rows.append(f"{job}|operations|forecast|compute|{state}|{times}|{cores}|{','.join(nodes)}|{name}")
    write_lines(folder / "suite-jobs.txt", rows)


def write_lines(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder of all samples")
    samples = parser.parse_args().samples
    write_month(samples / "cluster")
    write_trace(samples / "cluster")
    write_suite_jobs(samples / "cluster", samples / "ecflow" / "messages.ndjson")


if __name__ == "__main__":
    main()
