# shellcheck shell=bash
# What the recorders share. They need Linux, root, and Debian's util-linux, iproute2 and hostname.
#
# A recorder runs apart from the rest of the computer: its only network is a loopback of its own, its host is named
# `login`, and its users `weather` and `chem` exist nowhere else. When it ends, the kernel ends all that it started.

export TZ=UTC LC_ALL=C.UTF-8

say() { echo "$(date +%T) $*" >&2; }
fail() { say "$*"; exit 1; }

# isolate SCRATCH ARG…: starts the calling script again in namespaces of its own, with SCRATCH as a new folder.
isolate() {
  local scratch=$1
  shift
  if [[ -z ${RECORDER_IS_ISOLATED:-} ]]; then
    [[ $EUID == 0 ]] || fail "run this as root"
    mkdir "$scratch" || fail "is another recording under way?"
    # shellcheck disable=SC2064 # The name is to be filled in now.
    trap "rm -rf '$scratch'" EXIT
    RECORDER_IS_ISOLATED=yes unshare --net --uts --mount --pid --mount-proc --kill-child "$0" "$@"
    exit
  fi

  # The first process of a namespace ignores the signals that it does not trap.
  trap 'exit 1' INT TERM
  umask 022
  chmod 755 "$scratch"
  ip link set lo up
  # While 127.0.0.1 is the only address, the C library resolves no names for Slurm.
  ip address add 127.0.0.2/8 dev lo
  hostname login
  mkdir "$scratch/etc"
  echo "127.0.0.1 login localhost" >"$scratch/etc/hosts"
  grep -Ev '^(weather|chem):' /etc/passwd >"$scratch/etc/passwd"
  grep -Ev '^(weather|chem):' /etc/group >"$scratch/etc/group"
  local id=42001 name
  for name in weather chem; do
    echo "$name:x:$id:$id::$scratch/$name:/bin/bash" >>"$scratch/etc/passwd"
    echo "$name:x:$id:" >>"$scratch/etc/group"
    install -d -o $id -g $id "$scratch/$name"
    id=$((id + 1))
  done
  for name in hosts passwd group; do
    mount --bind "$scratch/etc/$name" "/etc/$name"
  done
}

# as USER COMMAND…: runs a command as that user, in their home.
as() {
  local user=$1 home
  shift
  home=$(getent passwd "$user" | cut -d: -f6)
  setpriv --reuid "$user" --regid "$user" --clear-groups env --chdir "$home" HOME="$home" USER="$user" LOGNAME="$user" "$@"
}

# wait_until COMMAND…: tries a command until it succeeds, for about five minutes.
wait_until() {
  local deadline=$((SECONDS + 300))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "gave up waiting for: $*"
    sleep 1
  done
}
