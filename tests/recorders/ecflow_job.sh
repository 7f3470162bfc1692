#!/usr/bin/env bash
# The work of every job in the ecFlow recording: do as ecflow_operator.py has planned, and write down what happened.
# ecflow.sh installs it. Its arguments are the values of the task's repeats: a date and time, or a date and perhaps an hour.
set -eu
cd "$ECF_HOME"

now() { date --utc +%FT%TZ; }

cycle=${1:0:4}-${1:4:2}-${1:6:2}
if [[ $1 == *T* ]]; then
  cycle+=T${1:9:2}:00:00Z
elif (($# == 2)); then
  cycle+=$(printf 'T%02d:00:00Z' $((10#$2)))
fi

# ECF_TRYNO starts again after a requeue, so the attempts are counted here.
notes=notes$ECF_NAME/$cycle
mkdir -p "$notes"
attempt=1
while [[ -e $notes/$attempt.began ]]; do attempt=$((attempt + 1)); done
plan=$(cat "$notes/$attempt.plan" 2>/dev/null || true)

# finish OUTCOME ARG: tells the server, and then adds a row to truth.csv unless the operator has.
finish() {
  ecflow_client "$2"
  [[ -e $notes/$attempt.overruled ]] || echo "$ECF_NAME,$cycle,$attempt,$1,$began,$(now)" >>truth.csv
  touch "$notes/$attempt.ended"
  exit
}
trap 'finish killed --abort=trap' TERM

began=$(now)
ecflow_client --init=$$
echo "$began" >"$notes/$attempt.began"
sleep 1
case $plan in
  fail) finish failed --abort="exit 3" ;;
  hold) until [[ -e $notes/$attempt.released ]]; do sleep 0.5; done ;;
esac
finish complete --complete
