#!/usr/bin/env bash
# The work of every job in the Cylc recording: succeed, fail or hang as planned, and write down which.
# cylc.sh installs it, and it needs nothing more.
set -eu

now() { date --utc +%FT%TZ; }

task=$CYLC_TASK_NAME cycle=$CYLC_TASK_CYCLE_POINT attempt=$CYLC_TASK_SUBMIT_NUMBER
began=$(now) outcome=complete code=0
case $cycle/$task/$attempt in
  20260310T1200Z/forecast/1) outcome=failed code=3 ;;
  20260312T0600Z/plot/*) outcome=failed code=1 ;;
  20260311T0600Z/post/1 | 20260312T1800Z/post/1)
    echo "$began" >"$HOME/hanging-$task-$cycle"
    exec sleep 3000
    ;;
esac
if [[ $task == forecast ]]; then sleep 2; else sleep 1; fi
echo "$task,$cycle,$attempt,$outcome,$code,$began,$(now)" >>"$HOME/$CYLC_WORKFLOW_NAME.csv"
exit $code
