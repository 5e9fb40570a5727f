//! Bad lists, numbers and pairs of results.

use std::ptr::{self, null};

use neonpair::c::*;

use crate::caller::{ends, generator, keys, last_error, made, pairing};

fn refused<T>(result: Result<T, Status>, message: &str) {
    assert_eq!(result.err(), Some(Status::Argument));
    assert!(last_error().contains(message), "{}", last_error());
}

#[test]
fn a_bad_item_is_named() {
    let ((public, user), (sender, recipient)) = (keys(), ends());
    let (ring, span) = (
        [Some(&*user), None],
        Span {
            data: null(),
            len: 1,
        },
    );
    let drop = [c"hospital".as_ptr()];
    let options = Rewrapping {
        fresh: 0,
        drop: drop.as_ptr(),
        drop_count: 1,
    };
    let (sender, recipient) = (Some(&*sender), Some(&*recipient));
    // SAFETY: each pointer is null, or valid for its count.
    unsafe {
        let new = |count| made(|out| neonpair_recipient_new(ring.as_ptr(), count, None, out));
        refused(new(2), "`keys[1]` is null");
        refused(new(0), "at least one key");
        let prepared = made(|out| neonpair_public_key_prepared(Some(&public), &span, 1, out));
        refused(prepared, "`expected[0]` is null");
        let file = made(|out| {
            neonpair_rewrap(sender, recipient, Some(&options), null(), 0, null(), 0, out)
        });
        refused(file, "64");
    }
}

#[test]
fn groups_and_curves_are_checked() {
    let (curve, other) = (pairing(c"bn254"), pairing(c"bls12-381"));
    for number in [-1, 4] {
        let result = made(|out| neonpair_element_random(Some(&curve), number, out));
        refused(result, "no group has the number");
    }
    let [p, q] = [NEONPAIR_GROUP_G1, NEONPAIR_GROUP_G2].map(|it| generator(&curve, it));
    let lines = made(|out| neonpair_prepared_new(Some(&q), out)).unwrap();
    let product = |curve: &Pairing, second, prepared| {
        let factor = Factor {
            first: Some(&p),
            second,
            prepared,
        };
        // SAFETY: the list is one factor.
        made(|out| unsafe { neonpair_pair_product(Some(curve), ptr::from_ref(&factor), 1, out) })
    };
    refused(product(&curve, None, None), "`factors[0]` needs");
    refused(
        product(&curve, Some(&q), Some(&lines)),
        "`factors[0]` needs",
    );
    refused(product(&other, None, Some(&lines)), "cannot be mixed");
    refused(
        made(|out| neonpair_element_add(Some(&p), Some(&q), out)),
        "not of G2",
    );
    refused(
        made(|out| neonpair_element_times(Some(&p), None, out)),
        "`scalar` is null",
    );
}

#[test]
fn one_missing_place_clears_the_other() {
    let sender = ends().0;
    refused(
        made(|out| neonpair_sender_channel(Some(&sender), out, None)),
        "`capsule` is null",
    );
    refused(
        made(|out| neonpair_sender_channel(Some(&sender), None, out)),
        "`channel` is null",
    );
}
