#!/usr/bin/env bash
# Runs an ecFlow server for about three minutes, works on its suites as an operator would, and records its log.
#
#   sudo env PATH="$PATH" tests/recorders/ecflow.sh FOLDER
#
# Install first: ecflow from conda-forge, on PATH with its Python and where any user can run it; and what common.sh names.
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
OUT=$(realpath -m "${1:?name the folder for the recording}")
readonly HERE OUT SCRATCH=/tmp/runlens-ecflow
# shellcheck source=tests/recorders/common.sh
source "$HERE/common.sh"
isolate $SCRATCH "$@"

export ECF_HOST=login ECF_PORT=3141 ECF_HOME=$SCRATCH/weather ECF_LOG=server.ecf.log
mkdir -p "$OUT"
cd $ECF_HOME
trap '(($? == 0)) || tail -n 30 ./*.log >&2' EXIT
install "$HERE"/ecflow_{job.sh,operator.py,suites.def} .
# Every task runs this script, in which the server fills in what is between percent signs.
cat >task.ecf <<'SCRIPT'
#!/usr/bin/env bash
export ECF_NAME=%ECF_NAME% ECF_PASS=%ECF_PASS% ECF_TRYNO=%ECF_TRYNO% ECF_RID=$$
exec %ECF_HOME%/ecflow_job.sh %WHEN% %HH:%
SCRIPT

as weather ecflow_server &>output.log &
wait_until as weather ecflow_client --ping
as weather ecflow_client --restart
as weather ecflow_client --load ecflow_suites.def
as weather ecflow_client --get >"$OUT/suites.def"
as weather python3 ecflow_operator.py
as weather ecflow_client --terminate=yes
wait
cp server.ecf.log truth.csv "$OUT"
say "done, with $(ecflow_client --version)"
