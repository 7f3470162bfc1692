#!/usr/bin/env bash
# Runs a small Slurm cluster for about three minutes, and records what sacct and sreport say of its jobs.
#
#   sudo tests/recorders/slurm.sh FOLDER
#
# Install first, from Debian: slurm-wlm slurmdbd slurmrestd slurm-wlm-mysql-plugin mariadb-server munge python3,
# and what common.sh names. Their own services need not run.
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
OUT=$(realpath -m "${1:?name the folder for the recording}")
readonly HERE OUT SCRATCH=/tmp/runlens-slurm
# shellcheck source=tests/recorders/common.sh
source "$HERE/common.sh"
isolate $SCRATCH "$@"

export PATH=$SCRATCH/bin:/usr/sbin:/usr/bin:/sbin:/bin SLURM_CONF=$SCRATCH/slurm.conf DIARY=$SCRATCH/diary.csv
readonly NODES=(n1 n2 n3 gpu1)
readonly FIELDS=JobID,User,Account,Partition,QOS,State,ExitCode,Submit,Eligible,Start,End,Elapsed,Timelimit,NCPUS,NNodes,AllocTRES,ReqMem,TotalCPU,MaxRSS,NTasks,TRESUsageInTot,NodeList,Cluster,JobName

configure() {
  cat >slurm.conf <<CONF
ClusterName=demo
SlurmctldHost=login(127.0.0.1)
SlurmUser=root
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
# A requeued job is held back until its old credential expires, by default for two minutes.
AuthInfo=socket=$SCRATCH/munge/socket,cred_expire=30
StateSaveLocation=$SCRATCH/state
SlurmdSpoolDir=$SCRATCH/spool/%n
SlurmctldPidFile=$SCRATCH/slurmctld.pid
SlurmdPidFile=$SCRATCH/%n.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=100
SchedulerParameters=sched_interval=2,bf_interval=2
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=1
JobAcctGatherParams=OverMemoryKill
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePass=$SCRATCH/munge/socket
AccountingStorageEnforce=associations,qos
AccountingStorageTRES=gres/gpu,gres/gpu:a100
GresTypes=gpu
# The nodes are four daemons on this host, and claim more than it has.
SlurmdParameters=config_overrides
NodeName=DEFAULT CPUs=4 Sockets=1 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=4096
NodeName=n1 NodeHostname=login NodeAddr=127.0.0.1 Port=17001
NodeName=n2 NodeHostname=login NodeAddr=127.0.0.1 Port=17002
NodeName=n3 NodeHostname=login NodeAddr=127.0.0.1 Port=17003
NodeName=gpu1 NodeHostname=login NodeAddr=127.0.0.1 Port=17004 Gres=gpu:a100:2
PartitionName=compute Nodes=n[1-3] Default=YES MaxTime=2-00:00:00
PartitionName=gpu Nodes=gpu1,n3 MaxTime=UNLIMITED
CONF
  cat >slurmdbd.conf <<CONF
DbdHost=login
DbdAddr=127.0.0.1
SlurmUser=root
AuthInfo=socket=$SCRATCH/munge/socket
PidFile=$SCRATCH/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StorageUser=root
CONF
  chmod 600 slurmdbd.conf
  # Two copies of /dev/null stand for the GPUs.
  mknod card0 c 1 3
  mknod card1 c 1 3
  echo "NodeName=gpu1 Name=gpu Type=a100 File=$SCRATCH/card[0-1]" >gres.conf
  # Slurm is to leave this computer's control groups alone.
  if dpkg --compare-versions "$(dpkg-query --show --showformat '${Version}' slurmd)" ge 24.05; then
    echo CgroupPlugin=disabled >cgroup.conf
  fi

  mkdir bin logs munge spool state
  install "$HERE/slurm_work.py" bin/work
  echo time,job,attempt,step,node,event,cpu_s,peak_kib >"$DIARY"
  chmod 666 "$DIARY"
  echo job,attempt,user,account,partition,cores,outcome,name >truth.csv
}

all_nodes_idle() { [[ $(sinfo --noheader --format %T | sort -u) == idle ]]; }

start_servers() {
  mungekey --create --keyfile munge/key
  munged --foreground --key-file $SCRATCH/munge/key --socket $SCRATCH/munge/socket --pid-file $SCRATCH/munge/pid \
    --seed-file $SCRATCH/munge/seed &>logs/munged &
  mariadb-install-db --no-defaults --datadir=$SCRATCH/database --auth-root-authentication-method=normal &>logs/install-db
  mariadbd --no-defaults --user=root --datadir=$SCRATCH/database --socket=$SCRATCH/database/socket \
    --bind-address=127.0.0.1 &>logs/mariadbd &
  wait_until mariadb-admin --no-defaults --socket=$SCRATCH/database/socket ping
  slurmdbd -D &>logs/slurmdbd &
  wait_until sacctmgr list cluster
  {
    sacctmgr --immediate add cluster demo
    sacctmgr --immediate add qos urgent
    sacctmgr --immediate add account forecast,research
    sacctmgr --immediate add user weather account=forecast,research defaultaccount=forecast qos=normal,urgent
    sacctmgr --immediate add user chem account=research
  } >logs/sacctmgr
  slurmctld -D &>logs/slurmctld &
  local node
  for node in "${NODES[@]}"; do
    slurmd -D -N "$node" &>"logs/$node" &
  done
  wait_until all_nodes_idle
}

# submit USER ACCOUNT PARTITION CORES OUTCOME NAME SCRIPT [OPTION…]: submits a job, and sets `job` to its id.
# CORES and OUTCOME are what is expected of it. With an OUTCOME of -, the caller gives each part's own with `expect`.
submit() {
  user=$1 account=$2 partition=$3 cores=$4 name=$6
  job=$(as "$user" sbatch --parsable --account "$account" --partition "$partition" --job-name "$name" "${@:8}" <<<"#!/bin/bash
$7")
  [[ $5 == - ]] || expect "$job" "$5"
}

# expect ID OUTCOME [ATTEMPT]: adds a part of the job last submitted to truth.csv.
expect() { echo "$1,${3:-1},$user,$account,$partition,$cores,$2,\"$name\"" >>truth.csv; }

# did ID EVENT: adds what this script has just done to the diary.
did() { echo "$(date +%FT%T),$1,,,,$2,," >>"$DIARY"; }

# await ID EVENT [ATTEMPT]: waits until a job has written that in the diary.
await() { wait_until grep -q "^[^,]*,$1,${3:-1},[^,]*,[^,]*,$2," "$DIARY"; }

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

jobs_left_alone() {
  submit weather forecast compute 4 completed steps '
    srun --job-name prepare --nodes 1 --ntasks 1 work
    srun --job-name model work --sleep 4
    srun --job-name check --nodes 1 --ntasks 1 work --exit 2
    true' --nodes 2 --ntasks-per-node 2 --time 10
  submit weather forecast compute 1 completed after-steps work --dependency "afterok:$job" --time 5
  submit weather forecast compute 1 completed begin-later work --begin now+40 --qos urgent --time 1-12:00:00
  submit chem research compute 1 timeout too-slow 'srun work --sleep 600' --time 1
  submit chem research compute 1 failed exit-3 'work --exit 3' --time 5
  submit chem research compute 1 cancelled-in-queue after-exit-3 work --dependency "afterok:$job" --kill-on-invalid-dep yes
  submit chem research compute 1 failed signal-9 'work; kill -9 $$' --time 5
  submit weather research compute 1 completed 'rain, snow|hail mix' 'srun work' --time 5
  submit chem research compute 1 completed memory-200 'work --mib 200 --sleep 8' --mem 1G --time 5
  submit chem research compute 2 completed memory-100-300 'srun work --mib 100 300 --sleep 8' \
    --nodes 2 --ntasks 2 --mem-per-cpu 500M --time 5
  submit chem research compute 1 out-of-memory memory-over 'work --mib 200 --sleep 600' --mem 50M --time 5
  submit weather forecast compute 2 completed cpu-6 'work --cpu 6' --cpus-per-task 2 --time 5
  submit weather forecast compute 2 completed cpu-2x3 'srun work --cpu 3' --ntasks 2 --time 5
  submit chem research gpu 2 completed gpus-2 'srun work --sleep 5' --cpus-per-task 2 --gres gpu:a100:2

  # shellcheck disable=SC2016 # The job fills this in.
  submit weather forecast compute 1 - members 'work --exit $((SLURM_ARRAY_TASK_ID == 2))' --array 0-3%2 --time 5
  local element
  for element in 0 1 3; do expect "${job}_$element" completed; done
  expect "${job}_2" failed

  submit weather forecast compute 1 - coupled 'srun work --sleep 4 : work --sleep 4' --ntasks 1 --time 5 : \
    --job-name coupled --account forecast --partition gpu --ntasks 2 --time 5
  expect "$job+0" completed
  partition=gpu cores=2 expect "$job+1" completed
}

jobs_interfered_with() {
  submit weather forecast compute 1 - requeued "work --until $SCRATCH/was-requeued" --requeue --time 10
  expect "$job" requeued 1
  expect "$job" completed 2
  local requeued=$job
  await "$job" began
  sleep 3
  scontrol requeue "$job"
  did "$job" requeued

  submit chem research compute 1 cancelled-running cancel-running 'srun work --sleep 600' --time 10
  await "$job" began
  sleep 3
  as chem scancel "$job"
  did "$job" cancelled

  submit weather forecast compute 1 completed suspended "work --until $SCRATCH/was-resumed" --time 10
  await "$job" began
  sleep 3
  scontrol suspend "$job"
  did "$job" suspended
  sleep 10
  scontrol resume "$job"
  did "$job" resumed
  sleep 3
  touch was-resumed

  await "$requeued" began 2
  touch was-requeued

  submit weather forecast compute 2 - shrinks "work --until $SCRATCH/was-resized" --nodes 2 --ntasks 2 --time 10
  expect "$job" resized
  cores=1 expect "$job" completed
  await "$job" began
  sleep 5
  as weather scontrol update JobId="$job" NumNodes=1 >/dev/null
  did "$job" resized
  sleep 5
  touch was-resized
  wait_until queue_is_empty

  # While this job fills gpu1, those that ask for a GPU must queue.
  submit chem research gpu 4 node-failed node-dies 'work --sleep 600' --cpus-per-task 4 --gres gpu:2 --no-requeue --time 10
  local blocker=$job
  await "$job" began
  submit chem research gpu 1 cancelled-in-queue cancel-queued work --gres gpu:1 --time 5
  sleep 8
  as chem scancel "$job"
  did "$job" cancelled
  submit chem research gpu 1 - cancel-array work --gres gpu:1 --array 1-3 --time 5
  local element
  for element in 1 2 3; do expect "${job}_$element" cancelled-in-queue; done
  sleep 8
  scancel "$job"
  did "$job" cancelled
  submit chem research gpu 1 completed waits-for-gpu work --gres gpu:1 --time 5
  sleep 5
  scontrol update NodeName=gpu1 State=DOWN Reason="power cut"
  did "$blocker" node-down
  sleep 3
  scontrol update NodeName=gpu1 State=RESUME
  wait_until queue_is_empty
}

jobs_left_open() {
  submit weather forecast compute 2 running still-running 'srun --ntasks 1 work; srun work --sleep 3000' --ntasks 2 --time 60
  await "$job" ended
  submit weather forecast compute 1 pending after-still-running work --dependency "afterok:$job" --time 5
  submit chem research compute 1 pending on-hold work --hold --time 5
  submit chem research compute 1 pending begin-tomorrow work --begin now+1day --time 5

  # shellcheck disable=SC2016 # The job fills this in.
  submit chem research compute 1 - throttled 'work --sleep $((SLURM_ARRAY_TASK_ID == 1 ? 2 : 3000))' --array 1-10%1 --time 60
  await "${job}_2" began
  as chem scancel "${job}_[4-5]" "${job}_8"
  did "$job" "cancelled 4 5 8"
  expect "${job}_1" completed
  expect "${job}_2" running
  local element
  for element in 4 5 8; do expect "${job}_$element" cancelled-in-queue; done
  for element in 3 6 7 9 10; do expect "${job}_$element" pending; done

  # These need every core, and so stay in the queue. The squares make a list too long for sacct to print whole.
  submit weather research compute 12 pending whole-cluster work --ntasks 12 --time 5
  submit weather research compute 12 - every-third work --ntasks 12 --array 0-12:3 --time 5
  for element in 0 3 6 9 12; do expect "${job}_$element" pending; done
  local squares=()
  for element in {1..22}; do squares+=($((element * element))); done
  submit weather research compute 12 - squares work --ntasks 12 --array "$(IFS=,; echo "${squares[*]}")" --time 5
  for element in "${squares[@]}"; do expect "${job}_$element" pending; done
  # The controller sends its news to the database every few seconds.
  sleep 20
}

# Asked for by id, sacct also gives the jobs that were never eligible. The variable keeps it from cutting lists short.
sacct_by_id() { SLURM_BITSTR_LEN=0 sacct --allusers --duplicates --jobs "$(seq --separator , "$job")" "$@"; }

export_jobs() {
  local sacct=(sacct --allusers --duplicates --starttime "$FIRST_HOUR")
  did "" exported
  "${sacct[@]}" --parsable2 --format $FIELDS >"$OUT/parsable2.txt"
  "${sacct[@]}" --parsable2 --format $FIELDS --delimiter=, >"$OUT/comma.csv"
  "${sacct[@]}" --parsable2 --format $FIELDS --delimiter='<|>' >"$OUT/delimiter.txt"
  "${sacct[@]}" --format $FIELDS >"$OUT/columns.txt"
  "${sacct[@]}" >"$OUT/default.txt"
  "${sacct[@]}" --json | gzip --best --no-name >"$OUT/jobs.json.gz"
  sacct_by_id --parsable2 --format $FIELDS >"$OUT/by-id.txt"
  sacct_by_id --json | gzip --best --no-name >"$OUT/by-id.json.gz"
  sinfo -N >"$OUT/sinfo.txt"
  sinfo -N --long >"$OUT/sinfo-long.txt"
  # The line left out names this computer's kernel.
  scontrol show nodes | grep -v '^ *OS=' >"$OUT/nodes.txt"
  sacct --version >"$OUT/version.txt"
}

# sreport reads sums that are made for each whole hour. Once every job has ended, the present hour can be summed early.
export_usage() {
  scancel --state PENDING --partition compute
  scancel --partition compute
  did "" "cancelled all"
  wait_until queue_is_empty
  sleep 10
  local next_hour
  next_hour=$(date --date '1 hour' +%FT%H:00:00)
  sacctmgr --immediate rollup "$FIRST_HOUR" "$next_hour"
  sacct_by_id --parsable2 --format $FIELDS >"$OUT/final.txt"
  sreport --parsable2 -t seconds --tres cpu,gres/gpu cluster AccountUtilizationByUser \
    start="$FIRST_HOUR" end="$next_hour" >"$OUT/sreport.txt"
}

mkdir -p "$OUT"
cd $SCRATCH
FIRST_HOUR=$(date +%FT%H:00:00)
trap '(($? == 0)) || tail -n 5 logs/* >&2' EXIT
configure
say "starting the servers"
start_servers
say "running the jobs"
jobs_left_alone
jobs_interfered_with
jobs_left_open
say "exporting"
export_jobs
export_usage
cp truth.csv "$DIARY" "$OUT"
say "done"
