//! The layer under C, Java and Python, against the typed libraries.

use std::sync::Arc;

use bn_pairing::group::{Curve as _, Group as _, GroupEncoding};
use bn_pairing::pairing::Engine;
use bn_pairing::{Bls12_381, Curve};
use neonpair_any::bindings::groups::{Element, Group, Pairing, Second};
use neonpair_any::bindings::{OwnedRecipient, OwnedSender, Result, Rewrapping, Status, bls, text};
use neonpair_any::{Error, Holds, SysRng};

use crate::registry::authority;

const GROUPS: [Group; 3] = [Group::G1, Group::G2, Group::Gt];

fn status<T>(result: Result<T>) -> Status {
    result.err().map_or(Status::Ok, |it| it.status)
}

fn number(pairing: Pairing, n: i64) -> Element {
    pairing.scalar(n < 0, &n.unsigned_abs().to_be_bytes())
}

#[test]
fn scalars_are_the_integers_mod_the_order() {
    for pairing in Pairing::all() {
        let n = |n| number(pairing, n);
        assert_eq!(n(7).add(&n(-9)).unwrap(), n(-2));
        assert_eq!(n(7).subtract(&n(3)).unwrap().double(), n(8));
        assert_eq!(
            n(-6).multiply(&n(7)).unwrap().divide(&n(2)).unwrap(),
            n(-21)
        );
        assert_eq!(n(3).power(&n(13)).unwrap(), n(1_594_323));
        assert_eq!(n(3).power(&n(-1)).unwrap(), n(1), "Fermat's little theorem");
        assert_eq!(n(258).to_bytes(true).last_chunk(), Some(&[1, 2]));
        let sum = pairing.sum_of_products(Group::Scalars, &[(&n(2), &n(3)), (&n(4), &n(5))]);
        assert_eq!(sum.unwrap(), n(26));
        assert!(pairing.scalar(false, &pairing.order()).is_identity() && !n(1).is_identity());
        assert_eq!(
            status(pairing.decode(Group::Scalars, &pairing.order())),
            Status::Damaged
        );
        assert_eq!(
            [status(n(0).invert()), status(n(1).table())],
            [Status::Argument; 2]
        );
    }
}

#[test]
fn every_way_to_a_multiple_agrees_and_encodings_return() {
    for (pairing, group) in Pairing::all().flat_map(|it| GROUPS.map(|group| (it, group))) {
        let (x, k) = (
            pairing.random(group).unwrap(),
            pairing.random(Group::Scalars).unwrap(),
        );
        let (multiple, minus_one) = (x.times(&k).unwrap(), number(pairing, -1));
        assert_eq!(
            x.times(&number(pairing, 3)).unwrap(),
            x.double().add(&x).unwrap()
        );
        assert_eq!(x.table().unwrap().times(&k).unwrap(), multiple);
        assert_eq!(multiple.power(&k.invert().unwrap()).unwrap(), x);
        assert!(multiple != x && x.divide(&x).unwrap().is_identity());
        let terms = [
            [(&x, &k), (&multiple, &minus_one)].repeat(9),
            vec![(&x, &k)],
        ]
        .concat();
        assert_eq!(pairing.sum_of_products(group, &terms).unwrap(), multiple);
        assert_eq!(
            pairing.sum_of_products_vartime(group, &terms).unwrap(),
            multiple
        );
        assert!(pairing.sum_of_products(group, &[]).unwrap().is_identity());
        for (element, compressed) in [(&x, true), (&x, false), (&pairing.identity(group), true)] {
            let bytes = element.to_bytes(compressed);
            assert_eq!(pairing.decode(group, &bytes).unwrap(), *element);
            for bad in [&bytes[1..], &vec![0xff; bytes.len()]] {
                assert_eq!(status(pairing.decode(group, bad)), Status::Damaged);
            }
        }
    }
}

#[test]
fn pairings_are_bilinear_plain_or_prepared() {
    for pairing in Pairing::all() {
        let [p, q] =
            [Group::G1, Group::G2].map(|it| pairing.hash(it, b"tag", &[it as u8]).unwrap());
        let k = pairing.hash(Group::Scalars, b"tag", b"k").unwrap();
        let (kp, kq) = (p.times(&k).unwrap(), q.times(&k).unwrap());
        let (value, lines) = (
            pairing.pair(&p, Second::Point(&q)).unwrap(),
            pairing.prepare(&q).unwrap(),
        );
        assert!(!value.is_identity());
        // Both points now keep their affine forms, and what is made from them must not.
        assert_eq!(pairing.pair(&p, Second::Point(&q)).unwrap(), value);
        assert_eq!(
            pairing.pair(&p, Second::Point(&q.double())).unwrap(),
            value.double()
        );
        assert_eq!(
            pairing.pair(&kp, Second::Prepared(&lines)).unwrap(),
            value.power(&k).unwrap()
        );
        let pairs = [
            (&kp, Second::Prepared(&lines)),
            (&p.negate(), Second::Point(&kq)),
        ];
        assert!(pairing.product(&pairs).unwrap().is_identity());
        assert!(pairing.product(&[]).unwrap().is_identity());
        assert_eq!(
            pairing.pair(&q, Second::Point(&p)).is_ok(),
            pairing.is_symmetric()
        );
    }
}

#[test]
fn values_are_those_of_the_typed_library() {
    let pairing = Pairing::named("BLS12_381").unwrap();
    let p = Bls12_381::hash_to_g1(b"tag", b"m").to_affine();
    let q = <Bls12_381 as Engine>::G2::generator().to_affine();
    let ours = pairing.hash(Group::G1, b"tag", b"m").unwrap();
    assert_eq!(*ours.to_bytes(true), p.to_bytes().as_ref());
    let value = pairing
        .pair(&ours, Second::Point(&pairing.generator(Group::G2)))
        .unwrap();
    assert_eq!(
        *value.to_bytes(true),
        Bls12_381::pairing(&p, &q).to_bytes().as_ref()
    );
}

#[test]
fn curves_and_groups_do_not_mix() {
    let [a, b] = ["bn254", "bn254a"].map(|it| Pairing::named(it).unwrap());
    let ([p, q], other) = (
        [Group::G1, Group::G2].map(|it| a.generator(it)),
        b.generator(Group::G1),
    );
    let (k, lines) = (number(b, 2), b.prepare(&b.generator(Group::G2)).unwrap());
    assert!(p != other && p != q);
    for outcome in [
        p.add(&other),
        p.add(&q),
        p.times(&k),
        p.times(&p),
        p.table().unwrap().times(&k),
        a.pair(&other, Second::Point(&q)),
        a.pair(&p, Second::Prepared(&lines)),
        a.sum_of_products(Group::G1, &[(&p, &k)]),
        a.hash(Group::Gt, b"tag", b""),
        a.hash(Group::G1, b"", b""),
    ] {
        assert_eq!(status(outcome), Status::Argument);
    }
    assert_eq!(status(Pairing::named("bn255")), Status::Argument);
}

#[test]
fn owned_senders_and_recipients_outlive_all_else() {
    let pair = |scheme, held: &[u8], addressed: &[u8]| {
        let master = authority(scheme, "");
        let suite = master.suite();
        let key = master.issue(&text::terms(suite.key_holds(), held).unwrap(), &mut SysRng);
        let terms = text::terms(suite.ciphertext_holds(), addressed).unwrap();
        let (public, key) = (master.public_key(), Arc::new(key.unwrap()));
        let fingerprint = public.fingerprint().to_string();
        let sender = OwnedSender::new(Arc::new(public), &terms).unwrap();
        (
            sender,
            OwnedRecipient::new(vec![key], None).unwrap(),
            fingerprint,
        )
    };
    let (ours, doctor, _) = pair("waters", b"doctor, level = 5", b"level >= 3");
    let (theirs, station, partner) = pair("fabeo-kp", b"ward = 7", b"pulse, ward = 7");
    let both = ours.also(&theirs).unwrap().shared().unwrap();
    drop(theirs);
    let file = both.get().encrypt(b"text", b"", &mut SysRng).unwrap();
    assert_eq!(station.get().decrypt(&file, b"").unwrap(), b"text");

    let rewrap = |fresh, dropped: &[&str]| -> Result<Vec<u8>> {
        let mut output = Vec::new();
        ours.rewrap(
            &doctor,
            (&file[..], &mut output),
            b"",
            &Rewrapping::new(fresh, dropped)?,
        )?;
        Ok(output)
    };
    assert_eq!(
        station
            .get()
            .decrypt(&rewrap(false, &[]).unwrap(), b"")
            .unwrap(),
        b"text"
    );
    let alone = rewrap(true, &[&partner]).unwrap();
    assert_eq!(doctor.get().decrypt(&alone, b"").unwrap(), b"text");
    assert!(matches!(
        station.get().decrypt(&alone, b""),
        Err(Error::WrongSuite { .. })
    ));
    assert_eq!(status(rewrap(true, &[])), Status::Unsupported);
    assert_eq!(status(rewrap(false, &[&partner[..16]])), Status::Argument);
    assert_eq!(
        status(OwnedRecipient::new(Vec::new(), None)),
        Status::Argument
    );
    assert_eq!(
        status(text::terms(Holds::Policy, b"\xff")),
        Status::Argument
    );
    assert_eq!(
        text::narrow("a or b", Some("c"), &[7]).unwrap(),
        "(a or b) and c and serial != 7"
    );
}

#[test]
fn standard_bls_signs_and_aggregates() {
    let keys = [1, 2].map(|last| bls::Key::from_bytes(&[&[0; 31][..], &[last]].concat()).unwrap());
    let generator = Pairing::named("bls12-381").unwrap().generator(Group::G1);
    assert_eq!(keys[0].public_key(), *generator.to_bytes(true));
    let signatures = keys.each_ref().map(|it| it.sign(b"m"));
    let verify = |signature| status(bls::verify(&keys[0].public_key(), b"m", signature));
    assert_eq!(
        [verify(&signatures[0]), verify(&signatures[1])],
        [Status::Ok, Status::Signature]
    );

    let prove = |key: usize, by: usize| {
        bls::ProvenKey::new(&keys[key].public_key(), &keys[by].prove_possession())
    };
    assert_eq!(status(prove(0, 1)), Status::Signature);
    let (proven, sum) = (
        [0, 1].map(|i| prove(i, i).unwrap()),
        bls::aggregate(&signatures).unwrap(),
    );
    let signed = proven.each_ref().map(|it| (it, &b"m"[..]));
    bls::verify_aggregate(&signed, &sum).unwrap();
    assert_eq!(
        status(bls::verify_aggregate(&signed[1..], &sum)),
        Status::Signature
    );
}
