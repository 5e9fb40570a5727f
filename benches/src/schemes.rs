//! The life of each scheme's keys, under the smallest policies that reach all of its code.

use std::fmt::Debug;
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::slice::from_ref;

use chacha20::ChaCha8Rng;
use cpabe::internal::Check;
use cpabe::{Attributes, Curve, Policy, Scheme, TableSize, armor};
use fe_ntt::internal::DeferredUserKey;
use fe_ntt::vectors::{Categories, Predicate, Vectors};
use fe_ntt::{Language, Schema};
use pairing_identity::bls::SigningKey;
use pairing_identity::{self as identity, BonehFranklin, ChaCheon};
use rand_core::SeedableRng;
use zeroize::Zeroizing;

use crate::bench::Bench;
use crate::flows::{Message, TAG_VERDICT, VALID, fixed_file, key, rejection, round_trip};

const IDENTITY: &[u8] = b"user@example.com";
const SIZE: TableSize = TableSize::SMALL;

/// The branch of `base64ct` on whether all digits were valid, taken once as the key is
/// identified and once as it is read.
const DIGITS_VERDICT: usize = 2;

/// [`round_trip`] on keys of any encryption scheme.
macro_rules! send {
    ($bench:expr, $state:expr, $public:expr, $policy:expr, $key:expr) => {
        round_trip(
            $bench,
            $state,
            &|message, rng| $public.encrypt($policy, message, &[], rng),
            &|file| $key.decrypt(file, &[]),
        )
    };
}

/// For the authority and the file of a [`fixed_file`].
fn public_rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(0)
}

fn attributes(names: &str) -> Attributes {
    Attributes::parse(names.split(' ')).expect(VALID)
}

fn policy(text: &str) -> Policy {
    text.parse().expect(VALID)
}

/// The weights are fractions, and the slots so many that their denominator is taken out in GT.
pub(crate) fn waters<E: Curve>(bench: &mut Bench<'_>) {
    let master = key(bench, "master key", |rng| {
        cpabe::MasterKey::<E>::generate(Scheme::Waters, rng)
    });
    cp_abe(
        bench,
        master,
        &attributes("a b d"),
        &policy("3 of (a, b, c and d, d)"),
    );
}

/// The denominator is taken out in G1, and an attribute repeats.
pub(crate) fn fabeo<E: Curve>(bench: &mut Bench<'_>) {
    let master = key(bench, "master key", |rng| {
        cpabe::MasterKey::<E>::generate(Scheme::Fabeo, rng)
    });
    cp_abe(bench, master, &attributes("a"), &policy("2 of (a, b, a)"));

    let (rng, policy) = (&mut public_rng(), &policy("(a and b) or a"));
    let master = cpabe::MasterKey::<E>::generate(Scheme::Fabeo, rng).expect(VALID);
    let file = master
        .public_key()
        .encrypt(policy, &Message::default(), &[], rng);
    let mut user = master.issue(&attributes("a"), bench).expect(VALID);
    cpabe::internal::force_check(&mut user, Check::Combined);
    fixed_file::<E>(bench, "combined", file.expect(VALID), &|file| {
        user.decrypt(file, &[])
    });
}

/// The weights are fractions, and an attribute repeats.
pub(crate) fn fabeo_kp<E: Curve>(bench: &mut Bench<'_>) {
    let (held, policy) = (&attributes("a"), &policy("2 of (a, b, a)"));
    let master = key(bench, "master key", |rng| {
        kpabe::MasterKey::<E>::generate(rng)
    });
    let mut public = master.public_key().clone();
    let mut user = key(bench, "user key", |rng| master.issue(policy, rng));
    let (sender, recipient) = (public.sender(held).expect(VALID), user.recipient());
    round_trip(
        bench,
        "unprepared",
        &|message, rng| sender.encrypt(message, &[], rng),
        &|file| recipient.decrypt(file, &[]),
    );
    drop((sender, recipient));

    public.prepare(SIZE, held).expect(VALID);
    bench.run("preparation", |_| user.prepare(SIZE, held).expect(VALID));
    let (sender, recipient) = (public.sender(held).expect(VALID), user.recipient());
    let decrypt = &|file: &[u8]| recipient.decrypt(file, &[]);
    let file = round_trip(
        bench,
        "prepared",
        &|message, rng| sender.encrypt(message, &[], rng),
        decrypt,
    );
    rejection(bench, file, decrypt);

    let rng = &mut public_rng();
    let master = kpabe::MasterKey::<E>::generate(rng).expect(VALID);
    let sender = master.public_key().sender(held).expect(VALID);
    let file = sender.encrypt(&Message::default(), &[], rng).expect(VALID);
    let mut user = master.issue(policy, bench).expect(VALID);
    kpabe::internal::force_check(&mut user, Check::Combined);
    fixed_file::<E>(bench, "combined", file, &|file| {
        user.recipient().decrypt(file, &[])
    });
}

/// The smallest keys also take the paths that do not depend on the scheme.
pub(crate) fn waters_small<E: Curve>(bench: &mut Bench<'_>) {
    let (held, policy) = (&attributes("a"), &policy("a"));
    let master = key(bench, "master key", |rng| {
        cpabe::MasterKey::<E>::generate_small_universe(held, rng)
    });
    let user = cp_abe(bench, master, held, policy);
    envelope(bench, &user, policy);
    channel(bench, &user, policy);
    batch(bench, &user, policy);
    armour(bench, user.to_bytes());

    let (secret, ciphertext) = bench.run("textbook encryption", |rng| {
        cpabe::hazmat::encrypt(user.public_key(), policy, rng).expect(VALID)
    });
    let opened = bench.run("textbook decryption", |_| {
        Box::new(cpabe::hazmat::decrypt(&user, &ciphertext).expect(VALID))
    });
    bench.show(&(secret, opened));
    let rows = [[1, 1], [0, 1]].map(|row| ("a".parse().expect(VALID), row.map(E::Fr::from).into()));
    let matrix = cpabe::hazmat::Matrix::new(rows).expect(VALID);
    bench.run("textbook encryption under a matrix", |rng| {
        cpabe::hazmat::encrypt_with_matrix(user.public_key(), &matrix, rng).expect(VALID)
    });
}

fn cp_abe<E: Curve>(
    bench: &mut Bench<'_>,
    mut master: cpabe::MasterKey<E>,
    held: &Attributes,
    policy: &Policy,
) -> cpabe::UserKey<E> {
    let mut public = master.public_key().clone();
    let mut user = key(bench, "user key", |rng| master.issue(held, rng));
    bench.run("delegation", |rng| user.delegate(held, rng).expect(VALID));
    send!(bench, "unprepared", public, policy, user);

    public.prepare(SIZE, from_ref(policy)).expect(VALID);
    bench.run("preparation", |_| {
        master.prepare(SIZE, from_ref(held));
        user.prepare(SIZE, from_ref(policy)).expect(VALID);
    });
    bench.run("user key generation, prepared", |rng| {
        master.issue(held, rng).expect(VALID)
    });
    let file = send!(bench, "prepared", public, policy, user);
    rejection(bench, file, &|file| user.decrypt(file, &[]));
    user
}

/// Streams, rewrapping and the bare KEM.
fn envelope<E: Curve>(bench: &mut Bench<'_>, user: &cpabe::UserKey<E>, policy: &Policy) {
    let (public, message): (_, Message) = (user.public_key(), bench.bytes());
    let mut file = bench.run("stream encryption", |rng| {
        let mut writer = public.encryptor(policy, Vec::new(), &[], rng).expect(VALID);
        writer.write_all(&message).expect(VALID);
        rng.show(&writer);
        writer.finish().expect(VALID)
    });
    bench.observer.publish(&mut file);
    let mut file = bench.run_with_verdicts("rewrapping", TAG_VERDICT, |rng| {
        let unlocked = user.unlock(&file, &[]).expect(VALID);
        rng.show(&unlocked);
        public.rewrap(policy, unlocked, rng).expect(VALID)
    });
    bench.observer.publish(&mut file);
    let reader = bench.run_with_verdicts("stream decryption", TAG_VERDICT, |_| {
        let mut reader = user.decryptor(&file[..], &[]).expect(VALID);
        reader.read_exact(&mut [0]).expect(VALID);
        reader
    });
    bench.show(&Box::new(reader));
    let mut reader = bench.run("opening a file to seek in", |_| {
        Box::new(user.decryptor(Cursor::new(&file), &[]).expect(VALID))
    });
    bench.run_with_verdicts("seeking", TAG_VERDICT, |_| {
        reader.seek(SeekFrom::Start(9)).expect(VALID);
        reader.read_exact(&mut [0]).expect(VALID);
    });
    drop(reader);

    let (sent, mut capsule) = bench.run("encapsulation", |rng| {
        public.encapsulate(policy, &[], rng).expect(VALID)
    });
    bench.observer.publish(&mut capsule);
    let received = bench.run("decapsulation", |_| {
        Box::new(user.decapsulate(&capsule, &[]).expect(VALID))
    });
    bench.show(&(sent, received));
}

fn channel<E: Curve>(bench: &mut Bench<'_>, user: &cpabe::UserKey<E>, policy: &Policy) {
    let message: Message = bench.bytes();
    let (sent, mut capsule) = bench.run("starting a channel", |rng| {
        let sender = user.public_key().sender(policy).expect(VALID);
        sender.channel(rng).expect(VALID)
    });
    bench.observer.publish(&mut capsule);
    // The id is a hash of the capsule.
    bench.observer.publish(&mut { *sent.id().as_bytes() });
    let channel = bench.run("recovering a channel", |_| {
        user.recipient().channel(&capsule).expect(VALID)
    });
    let mut channels = cpabe::Channels::new(1);
    channels.insert(channel.clone());
    let mut sealed = bench.run("sealing a message", |rng| {
        channel.seal(&message, &[], rng).expect(VALID)
    });
    bench.observer.publish(&mut sealed);
    bench.run_with_verdicts("opening a message", TAG_VERDICT, |_| {
        Zeroizing::new(channels.open(&sealed, &[]).expect(VALID))
    });
    bench
        .observer
        .study(&|| drop(std::hint::black_box(channel.id().to_string())));
    bench.show(&(channel, channels));
}

fn batch<E: Curve>(bench: &mut Bench<'_>, user: &cpabe::UserKey<E>, policy: &Policy) {
    let sender = bench.run("sharing a capsule", |rng| {
        let sender = user.public_key().sender(policy).expect(VALID);
        sender.shared(rng).expect(VALID)
    });
    let recipient = user.recipient();
    for state in ["first of a batch", "second of a batch"] {
        let encrypt = |message: &Message, rng: &mut Bench<'_>| sender.encrypt(message, &[], rng);
        round_trip(bench, state, &encrypt, &|file| recipient.decrypt(file, &[]));
    }
    bench.show(&(sender, recipient));
}

fn armour(bench: &mut Bench<'_>, mut key: Zeroizing<Vec<u8>>) {
    // A reader looks for padding in the last digits, which hold only the checksum.
    bench
        .observer
        .publish(key.last_chunk_mut::<4>().expect(VALID));
    let text = bench.run("armouring a key", |_| armor::encode(&key).expect(VALID));
    let key = bench.run_with_verdicts("reading an armoured key", DIGITS_VERDICT, |_| {
        armor::decode(text.as_bytes()).expect(VALID)
    });
    bench.show(&(text, key));
}

/// A negated row.
pub(crate) fn fe<E: Curve>(bench: &mut Bench<'_>) {
    let schema: Schema = "attributes.guest = { type = 'flag', uses = 1 }"
        .parse()
        .expect(VALID);
    let policy = &policy("not guest");
    let (mut public, mut user) = fe_keys::<E, _>(bench, &schema, &Attributes::new());
    send!(bench, "unprepared", public, policy, user);
    public.prepare(SIZE, from_ref(policy)).expect(VALID);
    bench.run("preparation", |_| {
        user.prepare(SIZE, from_ref(policy)).expect(VALID)
    });
    let file = send!(bench, "prepared", public, policy, user);
    rejection(bench, file, &|file| user.decrypt(file, &[]));
    let (secret, ciphertext) = bench.run("textbook encryption", |rng| {
        fe_ntt::hazmat::encrypt(&public, policy, rng).expect(VALID)
    });
    bench.show(&Box::new(secret));
    bench
        .observer
        .study(&|| drop(std::hint::black_box(ciphertext.clone())));
}

/// The combined check, and a key that is decoded as it is used. The file has a negated row and a
/// positive one.
pub(crate) fn fe_combined<E: Curve>(bench: &mut Bench<'_>) {
    let schema = "attributes.a = { type = 'flag', uses = 2 }";
    let (rng, policy) = (&mut public_rng(), &policy("not a or a"));
    let master = fe_ntt::MasterKey::<E>::generate(&schema.parse().expect(VALID), rng).expect(VALID);
    let file = master
        .public_key()
        .encrypt(policy, &Message::default(), &[], rng);
    let file = file.expect(VALID);
    let mut user = master.issue(&attributes("a"), bench).expect(VALID);
    fe_ntt::internal::force_check(&mut user, Check::Combined);
    fixed_file::<E>(bench, "combined", file.clone(), &|file| {
        user.decrypt(file, &[])
    });

    let stored = user.to_bytes();
    bench.run_with_verdicts("decryption, deferred", TAG_VERDICT, |bench| {
        let key = Box::new(DeferredUserKey::<E>::from_bytes(&stored).expect(VALID));
        bench.show(&key);
        key.recipient().decrypt(&file, &[]).expect(VALID)
    });
}

/// A positive row.
pub(crate) fn fe_vectors<E: Curve>(bench: &mut Bench<'_>) {
    let n = E::Fr::from;
    let categories = Categories::new([(2, 1)]).expect(VALID);
    let held = Vectors::new([(0, vec![n(1), n(4)])]).expect(VALID);
    let tests = [("four", 0, vec![-n(4), n(1)])];
    let predicate = &Predicate::new(policy("four"), tests).expect(VALID);
    let (public, user) = fe_keys::<E, _>(bench, &categories, &held);
    send!(bench, "unprepared", public, predicate, user);
}

fn fe_keys<E: Curve, L: Language<E> + 'static>(
    bench: &mut Bench<'_>,
    schema: &L,
    held: &L::Attributes,
) -> (fe_ntt::PublicKey<E, L>, fe_ntt::UserKey<E, L>) {
    let master = key(bench, "master key", |rng| {
        fe_ntt::MasterKey::generate(schema, rng)
    });
    let mut user = key(bench, "user key", |rng| master.issue(held, rng));
    // These files differ from run to run, and so would the public weights of the combined check.
    fe_ntt::internal::force_check(&mut user, Check::Whole);
    (master.public_key().clone(), user)
}

fn identity_key<S: identity::IdentityBased + Debug, E: identity::Curve>(
    bench: &mut Bench<'_>,
) -> identity::UserKey<S, E> {
    let master = key(bench, "master key", |rng| {
        identity::MasterKey::generate(rng)
    });
    key(bench, "user key", |_| master.issue(IDENTITY))
}

pub(crate) fn boneh_franklin<E: identity::Curve>(bench: &mut Bench<'_>) {
    let user = identity_key::<BonehFranklin, E>(bench);
    let mut public = user.public_key().clone();
    send!(bench, "unprepared", public, IDENTITY, user);
    public.prepare();
    let file = send!(bench, "prepared", public, IDENTITY, user);
    rejection(bench, file, &|file| user.decrypt(file, &[]));
}

pub(crate) fn cha_cheon<E: identity::Curve<Table: Clone>>(bench: &mut Bench<'_>) {
    let mut user = identity_key::<ChaCheon, E>(bench);
    let message: Message = bench.bytes();
    bench.run("signing, unprepared", |rng| {
        user.sign(&message, rng).expect(VALID)
    });
    bench.run("preparation", |_| user.prepare());
    bench.run("signing, prepared", |rng| {
        user.sign(&message, rng).expect(VALID)
    });
    let signer = user.signer().expect(VALID);
    let mut signature = bench.run("signing a file", |rng| {
        signer.sign(&message, rng).expect(VALID)
    });
    bench.observer.publish(&mut signature);
    bench.show(&signer);
}

pub(crate) fn bls<E: identity::Curve>(bench: &mut Bench<'_>) {
    let signer = key(bench, "signing key", |rng| SigningKey::<E>::generate(rng));
    let message: Message = bench.bytes();
    bench.run("signing", |_| signer.sign(&message));
    bench.run("proof of possession", |_| signer.prove_possession());
}
