// How the 32 lanes of an island talk where one subgroup holds them all: an instruction each.

fn ballot(vote: bool) -> u32 { return subgroupBallot(vote).x; }
fn unite(bits: u32) -> u32 { return subgroupOr(bits); }
fn least(value: u32) -> u32 { return subgroupMin(value); }

fn nextFourRows(row: u32) -> vec4u {
  let lanes = (vec4u(1, 2, 3, 4) + lane) % LANES;
  return vec4u(
    subgroupShuffle(row, lanes.x), subgroupShuffle(row, lanes.y),
    subgroupShuffle(row, lanes.z), subgroupShuffle(row, lanes.w));
}

// WebGPU promises neither the size of a subgroup nor the order of its lanes.
fn lanesAreSound() -> bool { return ballot(subgroupShuffle(lane, lane) == lane) == ALL; }
