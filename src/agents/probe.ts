/**
 * The session id of `doctor`'s probes. A probe is judged like any call, and only stays out of the log.
 * The client writes the payload, so an agent cannot pass its own calls off as probes.
 */
export const PROBE_SESSION_ID = "guardlint-doctor-probe";
