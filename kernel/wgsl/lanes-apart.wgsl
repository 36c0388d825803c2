// How the 32 lanes of an island talk across subgroups of any size: each subgroup adds its part in workgroup memory.

var<workgroup> total: atomic<u32>;
var<workgroup> rows: array<u32, LANES>;

fn takeTotal() -> u32 {
  workgroupBarrier();
  var value = 0u;
  if (lane == 0) { value = atomicExchange(&total, 0); }
  return agree(value);
}

fn ballot(vote: bool) -> u32 { return unite(u32(vote) << lane); }

fn unite(bits: u32) -> u32 {
  let part = subgroupOr(bits);
  if (subgroupElect() && part != 0) { atomicOr(&total, part); }
  return takeTotal();
}

fn least(value: u32) -> u32 {
  let part = subgroupMin(value);
  if (subgroupElect() && part != ALL) { atomicMax(&total, ~part); }
  return ~takeTotal();
}

fn nextFourRows(row: u32) -> vec4u {
  workgroupBarrier();
  rows[lane] = row;
  workgroupBarrier();
  let lanes = (vec4u(1, 2, 3, 4) + lane) % LANES;
  return vec4u(rows[lanes.x], rows[lanes.y], rows[lanes.z], rows[lanes.w]);
}

fn lanesAreSound() -> bool { return true; }
