import { OUR_NODE } from "./driver";
import { RELAY, RELAYED } from "./relay";

export const OPTIONS_FD = 3;
export const INFO_FD = 4;
export const READY_FD = 5;

const MAX_PROCESSES = 4096;
const MAX_FILE_KILOBYTES = 4 * 1024 * 1024;

const CLOSE_OURS = `${OPTIONS_FD}<&- ${INFO_FD}>&- ${READY_FD}>&-`;

/**
 * Runs on the host, and becomes bubblewrap. Node gives a child sockets for its output, on which `> /dev/stderr` fails;
 * the two `cat`s make them real pipes.
 */
export const OUTER_SCRIPT = `
exec > >(exec /bin/cat ${CLOSE_OURS} 2>/dev/null) 2> >(exec /bin/cat ${CLOSE_OURS} >&2)
exec bwrap --args ${OPTIONS_FD} --info-fd ${INFO_FD} "$@"`;

/** Runs first inside, and becomes the command. Address space is never limited: Node and WebAssembly reserve a lot. */
export const INNER_SCRIPT = `
{ ulimit -c 0; ulimit -u ${MAX_PROCESSES}; ulimit -f ${MAX_FILE_KILOBYTES}; } 2>/dev/null
[[ -x $(type -P -- "$1") ]] || { echo "There is no program $1 in the sandbox." >&2; exit 127; }
if [[ -d ${RELAYED} ]]; then
  read -r _ < <(exec /usr/bin/env -i setsid --fork ${OUR_NODE} -e '${RELAY}' </dev/null ${READY_FD}>&-) || exit 125
fi
echo ready >&${READY_FD} && exec "$@" ${READY_FD}>&-`;
