// Calls omp's isolation code. Each part is loaded when it is first asked.

import type { Host, Operations } from "../host";
import { merging } from "./isolation_merge";
import { owning } from "./isolation_owner";
import { yielding } from "./isolation_yield";

export function load(host: Host): Operations {
  const [owner, merge, yields] = [owning, merging, yielding].map(part => {
    let operations: Operations;
    return (name: string) => (args: unknown) => (operations ??= part(host))[name](args);
  });
  return {
    "isolation.owner_live": owner("ownerLive"),
    "isolation.claim": owner("claim"),
    "isolation.judge_marker": owner("judgeMarker"),
    "isolation.write_marker": owner("writeMarker"),
    "isolation.clear": owner("clear"),
    "isolation.merge": merge("merge"),
    "isolation.yield": yields("judge"),
  };
}
