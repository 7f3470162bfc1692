#!/usr/bin/env bash
# Runs two small Cylc workflows for about five minutes, and records the table of their jobs.
#
#   sudo env PATH="$PATH" tests/recorders/cylc.sh FOLDER
#
# Install first: cylc-flow from PyPI, on PATH and where any user can run it; sqlite3; and what common.sh names.
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
OUT=$(realpath -m "${1:?name the folder for the recording}")
readonly HERE OUT SCRATCH=/tmp/runlens-cylc
# shellcheck source=tests/recorders/common.sh
source "$HERE/common.sh"
isolate $SCRATCH "$@"

set_up() {
  mkdir -p bin six-hourly integer weather/.cylc/flow
  echo "PATH=$SCRATCH/bin:$(dirname "$(command -v cylc)"):/usr/bin:/bin" >weather/.bash_profile
  install "$HERE/cylc_job.sh" bin/work

  # The first job that asks for a platform is given one whose submit command always fails.
  cat >weather/.cylc/flow/global.cylc <<'CONF'
[platforms]
    [[broken]]
        hosts = localhost
        install target = localhost
        job runner = at
        job runner command template = false
CONF
  cat >bin/pick-platform <<'SCRIPT'
#!/bin/sh
if mkdir "$HOME/picked" 2>/dev/null; then echo broken; else echo localhost; fi
SCRIPT
  chmod +x bin/pick-platform

  cat >six-hourly/flow.cylc <<CONF
[scheduler]
    UTC mode = True
[scheduling]
    initial cycle point = 20260310T00Z
    final cycle point = 20260312T18Z
    runahead limit = P1
    [[graph]]
        R1 = install => fetch
        PT6H = """
            fetch => forecast => post
            forecast[-PT6H] => forecast
            forecast => plot?
        """
        T00 = post & archive[-P1D] => archive
[runtime]
    [[root]]
        script = work
    [[install, fetch, post]]
    [[forecast, plot]]
        execution retry delays = PT3S
    [[archive]]
        platform = \$($SCRATCH/bin/pick-platform)
        submission retry delays = PT3S
CONF
  cat >integer/flow.cylc <<'CONF'
[scheduling]
    cycling mode = integer
    initial cycle point = 8
    final cycle point = 11
    [[graph]]
        P1 = score[-P1] => train => score
[runtime]
    [[train, score]]
        script = work
CONF
  local workflow
  for workflow in six-hourly integer; do
    echo task,cycle,attempt,outcome,exit,began,ended >"weather/$workflow.csv"
  done
  chown -R weather: weather
}

# note TASK CYCLE ATTEMPT OUTCOME: writes down what a job could not say of itself.
note() { echo "$1,$2,$3,$4,,$(cat "weather/hanging-$1-$2" 2>/dev/null)," >>weather/six-hourly.csv; }

# has_jobs COUNT CONDITION: whether the six-hourly workflow's database has caught up that far.
has_jobs() { [[ $(sqlite3 -readonly weather/cylc-run/six-hourly/runN/log/db "SELECT count(*) FROM task_jobs WHERE $2") == "$1" ]]; }

# export_jobs WORKFLOW
export_jobs() {
  sqlite3 -readonly -header -csv "weather/cylc-run/$1/runN/log/db" 'SELECT * FROM task_jobs' >"$OUT/$1.csv"
  cp "weather/$1.csv" "$OUT/truth-$1.csv"
  cp "$1/flow.cylc" "$OUT/$1.cylc"
}

mkdir -p "$OUT"
cd $SCRATCH
trap '(($? == 0)) || tail -n 30 ./*.log >&2' EXIT
set_up

say "running the six-hourly workflow"
as weather cylc vip --no-detach $SCRATCH/six-hourly &>six-hourly.log &
scheduler=$!
wait_until test -d weather/picked
note archive 20260310T0000Z 1 submit-failed

wait_until has_jobs 1 "name = 'post' AND cycle = '20260311T0600Z' AND time_run IS NOT NULL"
sleep 3
as weather cylc kill six-hourly//20260311T0600Z/post
note post 20260311T0600Z 1 killed
wait_until has_jobs 1 "name = 'post' AND run_status != 0"
as weather cylc trigger six-hourly//20260311T0600Z/post

# Of the 56 jobs, one never starts and one never ends.
wait_until test -e weather/hanging-post-20260312T1800Z
wait_until has_jobs 55 "time_run IS NOT NULL"
wait_until has_jobs 54 "time_run IS NOT NULL AND run_status IS NOT NULL"
note post 20260312T1800Z 1 running
export_jobs six-hourly
as weather cylc stop --kill six-hourly
wait $scheduler

say "running the integer workflow"
as weather cylc vip --no-detach $SCRATCH/integer &>integer.log
export_jobs integer
say "done, with Cylc $(cylc version)"
