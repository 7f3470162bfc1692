"""The operator of the ecFlow recording: plan what the jobs will do, begin each suite, and interfere.

ecflow.sh runs this in the server's folder. It needs the Python module that comes with ecFlow.
It learns how far the jobs are from the notes that they leave, so the server's log has no polling in it.
"""

import time
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

import ecflow  # type: ignore[import-not-found, import-untyped, unused-ignore]

TRUTH = Path("truth.csv")
OPERATED_CYCLE = "2026-03-17"

client = ecflow.Client()


@dataclass
class Job:
    """One attempt of a task. The operator and ecflow_job.sh talk through its files under notes/."""

    task: str
    cycle: str = OPERATED_CYCLE
    attempt: int = 1

    def note(self, kind: str) -> Path:
        return Path(f"notes{self.task}/{self.cycle}/{self.attempt}.{kind}")

    def plan(self, what: str) -> "Job":
        """Have the job `fail`, or `hold` until it is released. With no plan it completes."""
        self.note("plan").parent.mkdir(parents=True, exist_ok=True)
        self.note("plan").write_text(what)
        return self

    def wait_until(self, kind: str) -> None:
        """Wait until the job has `began` or `ended`, and for the log's clock to move on."""
        deadline = time.monotonic() + 300
        while not self.note(kind).exists():
            if time.monotonic() > deadline:
                raise TimeoutError(f"gave up waiting for {self.note(kind)}")
            time.sleep(0.2)
        time.sleep(1)

    def release(self) -> None:
        self.note("released").touch()
        self.wait_until("ended")

    def overruled(self, outcome: str) -> None:
        """Write down what the operator has made of this running job, and let it go on to its end as a zombie."""
        self.note("overruled").touch()
        write_down(self.task, str(self.attempt), outcome, self.note("began").read_text().strip())
        time.sleep(3)
        self.release()


def write_down(task: str, attempt: str, outcome: str, began: str = "") -> None:
    """Add a row to truth.csv for a task of /operated. The attempt is empty where no job was running."""
    now = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    with TRUTH.open("a") as truth:
        truth.write(f"{task},{OPERATED_CYCLE},{attempt},{outcome},{began},{now}\n")


def suspend_after(job: Job, suite: str) -> None:
    """Let a held job end, and keep the next cycle from starting."""
    job.wait_until("began")
    client.suspend(suite)
    job.release()


def run_hourly_suites() -> None:
    Job("/six_hourly/forecast", "2026-03-10T12:00:00Z").plan("fail")
    for suite in ["six_hourly", "hours_integer", "hours_enumerated"]:
        client.begin_suite(suite)
    Job("/six_hourly/forecast", "2026-03-12T18:00:00Z").wait_until("ended")
    Job("/hours_integer/archive", "2026-03-11").wait_until("ended")
    Job("/hours_enumerated/day/hour/forecast", "2026-03-11T18:00:00Z").wait_until("ended")


def alter_repeats() -> None:
    daily = Job("/altered/daily/forecast", "2026-03-15").plan("hold")
    six_hourly = Job("/altered/six_hourly/forecast", "2026-03-14T06:00:00Z").plan("hold")
    client.begin_suite("altered")
    six_hourly.wait_until("began")
    suspend_after(daily, "/altered")
    six_hourly.release()
    client.alter("/altered/daily", "change", "repeat", "20260320")
    client.alter("/altered/six_hourly", "change", "repeat", "20260315T120000")
    client.resume("/altered")
    Job(daily.task, "2026-03-21").wait_until("ended")
    Job(six_hourly.task, "2026-03-15T18:00:00Z").wait_until("ended")


def requeue_repeats() -> None:
    from_start = Job("/requeued/from_start/forecast", "2026-03-02").plan("hold")
    then_altered = Job("/requeued/then_altered/forecast", "2026-03-02").plan("hold")
    client.begin_suite("requeued")
    then_altered.wait_until("began")
    suspend_after(from_start, "/requeued")
    then_altered.release()
    client.requeue("/requeued/from_start", "force")
    client.requeue("/requeued/then_altered", "force")
    client.alter("/requeued/then_altered", "change", "repeat", "20260315")
    client.resume("/requeued")
    Job(from_start.task, "2026-03-03").wait_until("ended")
    Job(then_altered.task, "2026-03-16").wait_until("ended")


def begin_operated_suite() -> None:
    held = ["killed", "killed_family/a", "killed_family/b", "killed_together/a", "killed_together/b"]
    held += ["completed_running", "completed_family/running", "aborted_running", "rerun_running", "suspended", "deleted"]
    failing = ["completed_failed", "requeued_aborted/failed"]
    completing = ["completed_family/done", "requeued", "requeued_aborted/done", "replaced"]
    for name in held:
        Job(f"/operated/{name}").plan("hold")
    for name in failing:
        Job(f"/operated/{name}").plan("fail")
    client.begin_suite("operated")
    for name in held:
        Job(f"/operated/{name}").wait_until("began")
    for name in failing + completing:
        Job(f"/operated/{name}").wait_until("ended")


def kill_jobs() -> None:
    client.kill("/operated/killed")
    Job("/operated/killed").wait_until("ended")
    # This is "Rerun" in ecFlowUI's menu.
    client.force_state("/operated/killed", ecflow.State.queued)
    Job("/operated/killed", attempt=2).wait_until("ended")

    client.kill("/operated/killed_family")
    client.kill(["/operated/killed_together/a", "/operated/killed_together/b"])
    for name in ["killed_family/a", "killed_family/b", "killed_together/a", "killed_together/b"]:
        Job(f"/operated/{name}").wait_until("ended")


def force_states() -> None:
    client.force_state("/operated/completed_running", ecflow.State.complete)
    Job("/operated/completed_running").overruled("forced complete")
    for task in ["/operated/completed_failed", "/operated/completed_queued"]:
        client.force_state(task, ecflow.State.complete)
        write_down(task, "", "forced complete")

    client.force_state_recursive("/operated/completed_family", ecflow.State.complete)
    write_down("/operated/completed_family/queued", "", "forced complete")
    Job("/operated/completed_family/running").overruled("forced complete")

    client.force_state("/operated/aborted_running", ecflow.State.aborted)
    Job("/operated/aborted_running").overruled("forced aborted")
    client.force_state("/operated/aborted_queued", ecflow.State.aborted)
    write_down("/operated/aborted_queued", "", "forced aborted")

    client.force_state("/operated/rerun_running", ecflow.State.queued)
    Job("/operated/rerun_running").overruled("forced queued")
    Job("/operated/rerun_running", attempt=2).wait_until("ended")


def send_other_commands() -> None:
    client.run("/operated/executed", False)
    Job("/operated/executed").wait_until("ended")
    client.free_trigger_dep("/operated/freed")
    Job("/operated/freed").wait_until("ended")

    client.requeue("/operated/requeued", "force")
    Job("/operated/requeued", attempt=2).wait_until("ended")
    client.requeue("/operated/requeued_aborted", "abort")
    Job("/operated/requeued_aborted/failed", attempt=2).wait_until("ended")

    client.suspend("/operated/suspended")
    Job("/operated/suspended").release()
    client.resume("/operated/suspended")

    client.replace("/operated/replaced", "ecflow_suites.def", True, False)
    Job("/operated/replaced", attempt=2).wait_until("ended")

    client.delete("/operated/deleted", True)
    # Nothing is left of the task to answer its job, which would go on calling the server.
    write_down("/operated/deleted", "1", "deleted", Job("/operated/deleted").note("began").read_text().strip())


def main() -> None:
    TRUTH.write_text("task,cycle,attempt,outcome,began,ended\n")
    client.alter("/", "add", "variable", "ECF_SCRIPT_CMD", f"cat {Path('task.ecf').resolve()}")
    # From here on each command goes in a group with a request for the news, as ecFlowUI sends it.
    client.sync_local()
    client.set_auto_sync(True)
    run_hourly_suites()
    alter_repeats()
    requeue_repeats()
    begin_operated_suite()
    kill_jobs()
    force_states()
    send_other_commands()


if __name__ == "__main__":
    main()
