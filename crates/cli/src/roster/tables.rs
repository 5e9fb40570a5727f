//! Chooses the attributes that are worth a table, for a batch of keys.
//!
//! An integer or date has a label for each prefix of its code, and near values share most of them.
//! So even a serial can repay its tables, by way of its neighbours.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use neonpair_any::policy::scheme::labels;
use neonpair_any::{Attributes, MasterKey, TableSize};

use super::scheme;
use crate::failure::Result;

/// About how many uses repay a table.
const USES_PER_TABLE: usize = 3;
/// This bounds the memory.
const MAX_TABLES: usize = 640;

pub fn prepare(master: &mut MasterKey, keys: impl Iterator<Item = Attributes>) -> Result<()> {
    let mut holders = BTreeMap::new();
    for key in keys {
        for attribute in &key {
            *holders.entry(attribute.clone()).or_insert(0) += 1;
        }
    }
    // The uses of each label that has no table yet.
    let (mut uses, mut candidates) = (BTreeMap::new(), Vec::new());
    for (attribute, count) in holders {
        let alone = Attributes::try_from_iter([attribute])?;
        for label in labels(&alone) {
            *uses.entry(label).or_insert(0) += count;
        }
        candidates.push((alone, count));
    }
    candidates.sort_by_key(|it| Reverse(it.1));

    let (mut expected, mut room) = (Vec::new(), MAX_TABLES);
    for (alone, _) in candidates {
        let mut needed = labels(&alone);
        needed.retain(|it| uses.contains_key(it));
        let gain: usize = needed.iter().map(|it| uses[it]).sum();
        if needed.len() <= room && gain >= USES_PER_TABLE * needed.len() {
            room -= needed.len();
            for label in &needed {
                uses.remove(label);
            }
            expected.push(scheme::terms(master.suite(), alone));
        }
    }
    if !expected.is_empty() {
        master.prepare(TableSize::LARGE, &expected)?;
    }
    Ok(())
}
