//! The library, through its public interface. Only the README's example pays for a real scrypt.

#![allow(deprecated)]

use age::secrecy::ExposeSecret;
use neonpair_protect::{
    Error, Format, Identity, MAX_FILE_LEN, MAX_LEN, MAX_RECIPIENTS, MAX_WORK_FACTOR, Passphrase,
    Protected, Protection, Recipient, is_protected, seal,
};

const KEY: &[u8] = b"a stored key";
const WORDS: &str = "grüne Laterne am Steg";

fn cheaply_protected(contents: &[u8]) -> Vec<u8> {
    let mut recipient = age::scrypt::Recipient::new(WORDS.into());
    recipient.set_work_factor(2);
    age::encrypt(&recipient, contents).unwrap()
}

/// The text of a new identity file, and its recipient.
fn person() -> (String, Recipient) {
    let secret = age::x25519::Identity::generate();
    let text = format!("# a comment\n{}\n", secret.to_string().expose_secret());
    (text, secret.to_public().to_string().parse().unwrap())
}

fn unseal(stored: &[u8], identity: &[u8]) -> Result<Vec<u8>, Error> {
    let identities = [Identity::from_file_contents(identity)?];
    Ok(Protected::from_bytes(stored)?.unseal(&identities)?.to_vec())
}

/// The text as editors and shells save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.trim_end().into(),
        format!("\n{text}\n \n").into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn only_its_passphrase_unlocks_a_key() {
    let stored = Protected::from_bytes(&cheaply_protected(KEY)).unwrap();
    assert_eq!(stored.protection(), Protection::Passphrase);
    let unlock = |text| stored.unlock(&Passphrase::new(text).unwrap());
    assert_eq!(*unlock(WORDS).unwrap(), KEY);
    assert_eq!(unlock("another"), Err(Error::WrongPassphrase));
    assert_eq!(stored.unseal(&[]), Err(Error::NeedsPassphrase));
}

#[test]
fn each_recipient_and_nobody_else_unseals_a_key() {
    let [(a, for_a), (b, for_b), (other, _)] = [(); 3].map(|()| person());
    let (recipients, key) = ([for_a, for_b], vec![7; 70_000]);
    for format in [Format::Binary, Format::Armor] {
        let stored = seal(&key, &recipients, format).unwrap();
        assert_eq!(stored.starts_with(b"-----BEGIN"), format == Format::Armor);
        assert_eq!(unseal(&stored, a.as_bytes()).unwrap(), key);
        assert_eq!(unseal(&stored, b.as_bytes()).unwrap(), key);
        assert_eq!(unseal(&stored, other.as_bytes()), Err(Error::WrongIdentity));
    }
}

#[test]
fn the_most_recipients_of_the_largest_kind_fit() {
    let secret = age::pq::Identity::generate();
    let recipient: Recipient = secret.to_public().to_string().parse().unwrap();
    let mut recipients = vec![recipient; MAX_RECIPIENTS];
    let stored = seal(KEY, &recipients, Format::Binary).unwrap();
    let identity = secret.to_string();
    assert_eq!(
        unseal(&stored, identity.expose_secret().as_bytes()).unwrap(),
        KEY
    );

    recipients.insert(0, person().1);
    let refusal = |some| seal(KEY, some, Format::Binary).unwrap_err();
    assert_eq!(refusal(&recipients), Error::RecipientCount);
    assert_eq!(refusal(&[]), Error::RecipientCount);
    assert_eq!(refusal(&recipients[..2]), Error::MixedRecipients);
}

#[test]
fn a_passphrase_file_gives_what_is_typed() {
    let typed = Passphrase::new(WORDS).unwrap();
    for file in saved_forms(&format!("{WORDS}\n")) {
        assert_eq!(Passphrase::from_file_contents(&file).unwrap(), typed);
    }
    let spaced = Passphrase::from_file_contents(format!("{WORDS} \n").as_bytes()).unwrap();
    assert!(spaced != typed && spaced.has_unseen_characters() && !typed.has_unseen_characters());
    for (file, error) in [
        (&b""[..], Error::EmptyPassphrase),
        (b"\xef\xbb\xbf \r\n", Error::EmptyPassphrase),
        (b"one\ntwo\n", Error::SeveralLines),
        (b"gr\xfcn\n", Error::Encoding),
        (b"a\0b\0", Error::Encoding),
        (
            &[b'a'; MAX_FILE_LEN + 1],
            Error::TooLarge("the passphrase file"),
        ),
    ] {
        assert_eq!(Passphrase::from_file_contents(file), Err(error));
    }
}

#[test]
fn armour_and_identities_are_read_as_people_save_them() {
    let (identity, recipient) = person();
    let stored = String::from_utf8(seal(KEY, &[recipient], Format::Armor).unwrap()).unwrap();
    for indent in ["\n", " \n\t"] {
        let [keys, identities] =
            [&stored, &identity].map(|it| saved_forms(&it.replace('\n', indent)));
        for (stored, identity) in keys.iter().zip(&identities) {
            assert_eq!(unseal(stored, identity).unwrap(), KEY);
        }
    }
}

#[test]
fn a_locked_identity_works_once_unlocked() {
    let (text, recipient) = person();
    let stored = Protected::from_bytes(&seal(KEY, &[recipient], Format::Binary).unwrap()).unwrap();
    let mut held = [Identity::from_file_contents(&cheaply_protected(text.as_bytes())).unwrap()];
    let wrong = Passphrase::new("another").unwrap();
    assert_eq!(held[0].unlock(&wrong), Err(Error::WrongPassphrase));
    assert_eq!(stored.unseal(&held), Err(Error::NeedsPassphrase));
    held[0].unlock(&Passphrase::new(WORDS).unwrap()).unwrap();
    assert_eq!(*stored.unseal(&held).unwrap(), KEY);
    assert_eq!(stored.unlock(&wrong), Err(Error::NeedsIdentity));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let (identity, recipient) = person();
    let stored = seal(KEY, &[recipient], Format::Binary).unwrap();
    for at in 0..stored.len() {
        let mut changed = stored.clone();
        changed[at] ^= 1;
        assert!(unseal(&changed, identity.as_bytes()).is_err(), "{at}");
        assert!(unseal(&stored[..at], identity.as_bytes()).is_err(), "{at}");
    }
}

#[test]
fn a_header_that_asks_too_much_is_refused_unopened() {
    let read = |stanzas: &str| {
        let (mac, nonce) = ("A".repeat(43), "n".repeat(16));
        let file = format!("age-encryption.org/v1\n{stanzas}--- {mac}\n{nonce}");
        Protected::from_bytes(file.as_bytes()).map(drop)
    };
    let scrypt = |factor: u64| {
        format!(
            "-> scrypt {} {factor}\n{}\n",
            "A".repeat(22),
            "A".repeat(43)
        )
    };
    assert_eq!(read(&scrypt(MAX_WORK_FACTOR.into())), Ok(()));
    for factor in [u64::from(MAX_WORK_FACTOR) + 1, 63, 258, u64::MAX] {
        assert_eq!(read(&scrypt(factor)), Err(Error::ExcessiveWork));
    }
    let long = format!("-> a\n{}\n", format!("{}\n", "A".repeat(64)).repeat(3000));
    for stanzas in ["-> a\n\n".repeat(MAX_RECIPIENTS + 2), long] {
        assert!(matches!(read(&stanzas), Err(Error::TooLarge(_))));
    }
}

#[test]
fn nothing_is_written_that_is_too_large_to_read() {
    let sealed = seal(&vec![0; MAX_LEN], &[person().1], Format::Binary);
    assert_eq!(sealed, Err(Error::TooLarge("the key")));
    assert!(!is_protected(KEY));
    assert_eq!(Protected::from_bytes(KEY).unwrap_err(), Error::NotProtected);
}

#[test]
fn a_bad_recipient_gets_its_reason() {
    let (secret, good) = person();
    let hrp = bech32::Hrp::parse("age").unwrap();
    let ssh = |point| format!("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{point:A<43}");
    // The base point of Ed25519.
    let base = ssh(format!("Fh{}m", "mZ".repeat(20)));
    assert_eq!(
        format!(" {base}  a comment\r\n")
            .parse::<Recipient>()
            .unwrap()
            .to_string(),
        base
    );
    for (text, reason) in [
        (secret, "secret key"),
        (String::new(), "not an age public key"),
        (good.to_string()[..61].into(), "mistyped"),
        (base[..70].into(), "mistyped"),
        (format!("{good}\n{good}"), "several"),
        (format!("{base} a@b; {base}"), "several"),
        ("ecdsa-sha2-nistp256 AAAAE2Vj".into(), "only ssh-ed25519"),
        (
            bech32::encode::<bech32::Bech32>(hrp, &[0; 32]).unwrap(),
            "small order",
        ),
        (ssh("AE".into()), "small order"),
    ] {
        let message = text.parse::<Recipient>().unwrap_err().to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn secrets_are_not_printed_and_everything_crosses_threads() {
    fn shown(value: impl std::fmt::Debug + Send + Sync) -> String {
        format!("{value:?}")
    }
    let (identity, recipient) = person();
    let identity = Identity::from_file_contents(identity.as_bytes()).unwrap();
    let text = shown((identity, recipient, Passphrase::new(WORDS).unwrap()));
    assert!(
        !text.contains("SECRET-KEY") && !text.contains("Laterne"),
        "{text}"
    );
}
