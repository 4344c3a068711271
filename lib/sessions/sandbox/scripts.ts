import { type Bounds, OUR_NODE } from "./driver";
import { RELAY, RELAYED } from "./relay";

export const OPTIONS_FD = 3;
export const INFO_FD = 4;
export const READY_FD = 5;
export const LIFELINE_FD = 6;
const FIRST_CGROUP_FD = 7;

/** For our own chores. */
export const USUAL_BOUNDS: Bounds = { processes: 4096, fileBytes: 16 * 1024 ** 3, cgroups: [] };

const NICELY = "/usr/bin/nice -n 10 --";
const CLOSE_OURS = `${OPTIONS_FD}<&- ${INFO_FD}>&- ${READY_FD}>&-`;

/** A process that moves itself does not wait for the kernel's lock on all others, which costs ten milliseconds. */
const joinCgroup = (descriptor: number) => `echo 0 2>/dev/null >&${descriptor}; exec ${descriptor}>&-`;

/**
 * Bubblewrap dies with the worker only once it is set up: killed half-way, it leaves a child that waits for ever. So until
 * the worker sends a line to say that the start is over, the end of the lifeline ends all that the start has made.
 */
const MIND_THE_START = `read -r <&${LIFELINE_FD} || kill -KILL 0`;

/**
 * Runs on the host, and becomes bubblewrap. Node gives a child sockets for its output, on which `> /dev/stderr` fails;
 * the two `cat`s make them real pipes.
 */
export const outerScript = ({ cgroups }: Bounds): string => `
${cgroups.map((_, index) => joinCgroup(FIRST_CGROUP_FD + index)).join("\n")}
exec > >(exec ${CLOSE_OURS} 2>/dev/null; ${MIND_THE_START}; exec /bin/cat) ${LIFELINE_FD}<&-
exec 2> >(exec /bin/cat ${CLOSE_OURS} >&2)
exec bwrap --args ${OPTIONS_FD} --info-fd ${INFO_FD} "$@"`;

/**
 * Runs first inside, and becomes the command. Address space is never limited: Node and WebAssembly reserve a lot. A host
 * that runs out of memory is told to end a sandbox's process before a worker or a database.
 */
export const innerScript = ({ processes, fileBytes }: Bounds, lowPriority = false): string => `
{ ulimit -c 0; ulimit -u ${processes}; ulimit -f ${Math.ceil(fileBytes / 1024)}; echo 500 >/proc/self/oom_score_adj; } 2>/dev/null
[[ -x $(type -P -- "$1") ]] || { echo "There is no program $1 in the sandbox." >&2; exit 127; }
if [[ -d ${RELAYED} ]]; then
  read -r _ < <(exec /usr/bin/env -i setsid --fork ${OUR_NODE} -e '${RELAY}' </dev/null ${READY_FD}>&-) || exit 125
fi
echo ready >&${READY_FD} && exec ${lowPriority ? NICELY : ""} "$@" ${READY_FD}>&-`;
