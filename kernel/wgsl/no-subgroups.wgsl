// For an adapter without subgroups: every lane is one.

fn subgroupOr(bits: u32) -> u32 { return bits; }
fn subgroupMin(value: u32) -> u32 { return value; }
fn subgroupElect() -> bool { return true; }
